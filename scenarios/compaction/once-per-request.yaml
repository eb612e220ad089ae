name: Kept turns that are still over the threshold are not compacted again
basis: {documented: "openapi.yaml, SSE events: zero or one for each call"}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    filler_history: {turns: 6, chars_each: 100000}
    llm:
      - reply: A trip.
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {tool_result: {contains: "echo: hello"}, request: {contains: A trip.}}
        reply: Done.
    frames:
      compaction-summary: {count: 1}
