name: Calls of one step run at once, and the LLM gets every result
basis: {documented: "Bindu's config schema: maxConcurrentToolCalls defaults to 3"}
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
