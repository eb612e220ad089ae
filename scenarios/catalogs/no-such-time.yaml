name: An automation that is scheduled for no time of day is dropped
basis: {policy: "docs/gateway/recipes.md"}
requires: [catalogs]
services:
  hub:
    kind: catalog
    automations:
      - {id: latest, schedule: {kind: daily, hour: 23, minute: 59, timezone: UTC}}
      - {id: bad-hour, schedule: {kind: daily, hour: 24, minute: 0, timezone: UTC}}
      - {id: bad-minute, schedule: {kind: daily, hour: 0, minute: 60, timezone: UTC}}
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - plan: {question: What is scheduled}
    llm:
      - expect:
          system: {contains: <id>latest</id>, lacks: [bad-hour, bad-minute]}
        reply: One thing.
