name: Calls of one step run at once, and the LLM gets every result
basis: {policy: "Bindu's gateway does this; its documents give only a cap"}
requires: [bindu-details]
agents:
  slow:
    kind: script
    replies:
      - {wait_for: {task.finished: {agent: quick}}, text: Slow answer}
  quick: {kind: script, replies: [Quick answer]}
steps:
  - plan: {question: Ask both}
    llm:
      - reply:
          - {call: call_slow_say, with: {input: one}}
          - {call: call_quick_say, with: {input: two}}
      - expect: {tool_results: {includes: [{contains: Slow answer}, {contains: Quick answer}]}}
        reply: Done.
