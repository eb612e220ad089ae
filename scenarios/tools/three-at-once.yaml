name: Three calls run at once by default, and a fourth waits for one to finish
basis: {policy: "Bindu's config schema has a cap of 3, and its gateway runs a step's calls at once"}
requires: [bindu-details]
tags: [D23]
agents:
  a: &held {kind: script, replies: [{wait_for: {received: d}, text: Late}]}
  b: *held
  # Had d been started with the rest, it would finish while this is still being polled.
  c: {kind: script, replies: [{state: working}, {state: working}, Early]}
  d: {kind: echo}
steps:
  - plan: {question: Ask all four}
    llm:
      - reply:
          - {call: call_a_say, with: {input: go}}
          - {call: call_b_say, with: {input: go}}
          - {call: call_c_say, with: {input: go}}
          - {call: call_d_say, with: {input: go}}
      - expect: {tool_results: {count: 4}}
        reply: Done.
    events:
      - task.finished: {agent: c}
      - task.finished: {agent: d}
