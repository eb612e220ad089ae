name: One index that hangs does not hold back the other
basis: {policy: "The indexes are fetched side by side"}
requires: [catalogs]
tags: [slow]
services:
  hub:
    kind: catalog
    faults: {skills: hang}
    skills: [{name: refunds, description: How to refund an order}]
    automations: [{id: auto-1, name: Morning digest}]
config:
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - plan: {question: What can you do, preferences: {timeout_ms: 4800}}
    llm:
      - expect:
          system: {contains: <id>auto-1</id>, lacks: available_skills}
        reply: One thing.
