name: With maxConcurrentToolCalls at 1, calls run in turn, and a failure frees the place
basis: {documented: "Bindu's config schema: gateway.limits.maxConcurrentToolCalls"}
tags: [D23]
config:
  gateway: {limits: {maxConcurrentToolCalls: 1}}
agents:
  # Had echo been called at once, it would finish while this is still being polled.
  broken: {kind: script, replies: [{state: working}, {state: working}, {state: failed}]}
  echo: {kind: echo}
steps:
  - plan: {question: Ask both}
    llm:
      - reply:
          - {call: call_broken_say, with: {input: one}}
          - {call: call_echo_say, with: {input: two}}
      - expect: {tool_results: {count: 2}}
        reply: Done.
    events:
      - task.finished: {agent: broken}
      - task.finished: {agent: echo, state: completed}
