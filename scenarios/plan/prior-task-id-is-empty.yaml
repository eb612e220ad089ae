name: An empty id in prior_task_ids refers to nothing
basis: {policy: "Bindu's gateway leaves it out, and its agents would refuse it"}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello, prior_task_ids: {echo: ""}}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - reply: Done.
    received:
      echo: [{message: {referenceTaskIds: {absent: true}}}]
