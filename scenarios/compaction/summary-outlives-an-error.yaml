name: A summary reaches the client even if the planner then fails
basis: {documented: "openapi.yaml, SSEEvent_CompactionSummary: it comes whenever a summary is made"}
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 10, chars_each: 52000}
    llm:
      - reply: {wait_for: session, text: A trip.}
      - reply: {status: 400, message: No such model}
    events:
      - compaction-summary: {summary: {contains: A trip.}}
      - error
