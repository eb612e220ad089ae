name: A plan that overflows again after compaction shortens, and sends no second summary
basis: {documented: "openapi.yaml, SSE events: zero or one for each call"}
requires: [context-window, makes-room]
config: {agent: {planner: {contextWindow: 24000}}}
provider: {window: 24000}
agents:
  desk: {kind: script, replies: [{text: "On time. ", repeat: 9000}]}
steps:
  - plan: {question: Ask the desk}
    filler_history: {turns: 6, chars_each: 16000}
    llm:
      - reply: A trip.
      - reply: {call: call_desk_say, with: {input: log}}
      - expect: {request: {contains: [A trip., turn-3, turn-6, "[gateway:shortened]"]}}
        reply: All on time.
    frames:
      compaction-summary: {count: 1}
