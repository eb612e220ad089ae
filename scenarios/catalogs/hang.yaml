name: A plan does not wait out a server that hangs
basis: {policy: "A catalog is an aid, and must not cost a plan its deadline"}
requires: [catalogs]
tags: [slow]
services:
  hub:
    kind: catalog
    faults: {initialize: hang}
    skills: [{name: refunds, description: How to refund an order}]
    automations: [{id: auto-1, name: Morning digest}]
config:
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  # A plan may wait 2 s, and a POST 5 s. The deadline lies between the two.
  - plan: {question: What can you do, preferences: {timeout_ms: 4800}}
    llm:
      - expect:
          system: {lacks: [available_skills, utomation]}
        reply: Nothing.
    requests:
      hub: {includes: [{operation: initialize}]}
    answer: Nothing.
