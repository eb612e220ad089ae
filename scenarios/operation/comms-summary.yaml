name: A summary of the history goes to the inbox
basis: {policy: The inbox hears what the planner no longer sees}
requires: [operation]
services:
  inbox: {kind: sink}
env: {BINDU_COMMS_URL: "${services.inbox.url}"}
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 8, chars_each: 50000}
    llm:
      - reply: A trip.
      - reply: Here.
    requests:
      inbox:
        includes:
          - body:
              event_type: session.compaction.summary
              properties: {summary: {contains: A trip.}, messagesCompactedCount: 4}
