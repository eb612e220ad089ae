name: With maxConcurrentToolCalls at 4, a fourth call does not wait
basis: {policy: "Bindu's gateway runs a step's calls at once; its documents give only a cap"}
requires: [bindu-details]
config:
  gateway: {limits: {maxConcurrentToolCalls: 4}}
agents:
  held: {kind: script, replies: [{wait_for: {received: last}, text: Late}]}
  last: {kind: echo}
steps:
  - plan: {question: Ask four times}
    llm:
      - reply:
          - {call: call_held_say, with: {input: one}}
          - {call: call_held_say, with: {input: two}}
          - {call: call_held_say, with: {input: three}}
          - {call: call_last_say, with: {input: four}}
      - expect: {tool_results: {count: 4}}
        reply: Done.
