name: An inbox that never answers does not hold up a plan
basis: {policy: Forwarding is a courtesy}
requires: [bindu-details]
services:
  inbox: {kind: sink, hang: true}
env: {BINDU_COMMS_URL: "${services.inbox.url}"}
steps:
  - plan: {question: Hello, preferences: {timeout_ms: 4000}}
    llm: [{reply: Hi.}]
    answer: Hi.
    requests:
      inbox: {count: {at_least: 1}}
