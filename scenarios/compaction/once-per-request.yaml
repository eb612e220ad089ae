name: A plan has one summary, which stands in for the old turns at every step
basis: {documented: "openapi.yaml, SSE events: zero or one for each call"}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    filler_history: {turns: 6, chars_each: 100000} # The kept turns alone are near the threshold.
    llm:
      - reply: A trip.
      - expect: {tools: {contains: call_echo_say}, user: Say hello}
        reply: {call: call_echo_say, with: {input: hello}}
      - expect:
          tool_result: {contains: "echo: hello"}
          request: {contains: [A trip., turn-6, Say hello], lacks: turn-1}
        reply: Done.
    frames:
      compaction-summary: {count: 1}
