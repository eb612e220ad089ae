name: An event that the inbox refuses is not repeated, and later ones still go
basis: {policy: Forwarding is a courtesy}
requires: [operation]
services:
  inbox: {kind: sink, status: 500}
env: {BINDU_COMMS_URL: "${services.inbox.url}"}
steps:
  - plan: {question: Hello}
    llm: [{reply: Hi.}]
    answer: Hi.
    requests:
      inbox:
        - body: {event_type: session.prompt.started}
        - body: {event_type: session.prompt.finished}
