name: A result that makes the history overflow is followed by compaction
basis: {documented: "openapi.yaml, SSEEvent_CompactionSummary: mid-stream, between planner steps"}
provider: {window: 128000, allowed_refusals: 3}
agents:
  desk: {kind: script, replies: [{text: "On time. ", repeat: 20000}]}
steps:
  # The history is 88,000 tokens, and the result 45,000.
  - plan: {question: Ask the desk}
    filler_history: {turns: 16, chars_each: 22000}
    llm:
      - when: {request: {contains: Ask the desk, lacks: On time.}}
        reply: {call: call_desk_say, with: {input: log}}
      - when: {request: {lacks: Ask the desk}}
        reply: A trip.
      - when: {tool_results: {count: 1}}
        expect: {request: {contains: [A trip., turn-16], lacks: "turn-1 "}}
        reply: All on time.
    frames:
      compaction-summary: {count: 1}
    received:
      desk: {count: 1}
    answer: All on time.
