name: A plan that fails is still reported to the inbox as finished
basis: {policy: The inbox would show it as running for ever}
requires: [operation]
services:
  inbox: {kind: sink}
env: {BINDU_COMMS_URL: "${services.inbox.url}"}
steps:
  - plan: {question: Hello}
    llm: [{reply: {status: 400, message: No such model}}]
    events: [error]
    requests:
      inbox:
        includes: [{body: {event_type: session.prompt.finished, properties: {stopReason: error}}}]
