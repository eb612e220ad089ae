name: The turns that the planner loses are those that the summariser got, and messages_compacted counts them
basis: {documented: "openapi.yaml, SSEEvent_CompactionSummary; Bindu's postmortem compaction-mid-turn-cut"}
steps:
  # At least four turns are kept, starting with a user's. Each summary says which cut was made.
  - plan: {question: "Where were we?"}
    filler_history: {turns: 10, chars_each: 52000}
    llm:
      - when: {request: {contains: ["turn-1 ", turn-2, turn-3, turn-4, turn-5, turn-6], lacks: turn-7}}
        optional: true
        reply: Six went.
      - when: {request: {contains: ["turn-1 ", turn-2, turn-3, turn-4], lacks: turn-5}}
        optional: true
        reply: Four went.
      - when: {request: {contains: ["turn-1 ", turn-2], lacks: turn-3}}
        optional: true
        reply: Two went.
      - expect:
          request:
            any_of:
              - {contains: [Six went., turn-7], lacks: turn-6}
              - {contains: [Four went., turn-5, turn-6, turn-7], lacks: turn-4}
              - {contains: [Two went., turn-3, turn-4, turn-5, turn-6, turn-7], lacks: turn-2}
        reply: Here.
    events:
      - compaction-summary:
          any_of:
            - {summary: {contains: Six}, messages_compacted: 6}
            - {summary: {contains: Four}, messages_compacted: 4}
            - {summary: {contains: Two}, messages_compacted: 2}
            - {messages_compacted: {absent: true}}
