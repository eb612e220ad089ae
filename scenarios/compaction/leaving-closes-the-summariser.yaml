name: When the client leaves during compaction, the summariser's call is closed
basis: {documented: "openapi.yaml, Streaming & abort"}
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 10, chars_each: 52000}
    leave_after: {llm_requests: 1}
    llm:
      - reply: {then: hang}
        abandoned: true
