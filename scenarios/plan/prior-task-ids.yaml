name: prior_task_ids reaches the named agent alone, as referenceTaskIds
basis: {policy: "Bindu's gateway does this, and its clients rely on it"}
requires: [bindu-details]
agents:
  one: {kind: echo}
  two: {kind: echo}
steps:
  - plan:
      question: Ask both
      prior_task_ids: {one: &id 3f0c1d52-6f0e-4b7a-9c3d-2a1b4c5d6e7f}
    llm:
      - reply:
          - {call: call_one_say, with: {input: a}}
          - {call: call_two_say, with: {input: b}}
      - reply: Done.
    received:
      one: [{message: {referenceTaskIds: [*id]}}]
      two: [{message: {referenceTaskIds: {absent: true}}}]
