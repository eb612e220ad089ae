name: Loading the automation index skips the cache
basis: {policy: "A status must be read again before it is reported"}
requires: [catalogs, sources]
services:
  hub:
    kind: catalog
    resources:
      automation://index.json:
        - {fetchedAt: 1000000000000, total: 0, omitted: 0, automations: []}
        - fetchedAt: 1000000060000
          total: 1
          omitted: 0
          automations:
            - id: auto-1
              name: Morning digest
              state: active
              schedule: {kind: daily, hour: 8, minute: 0, timezone: UTC}
              nextDueAt: null
              latestRun: null
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - plan: {question: Is my digest there yet}
    llm:
      - expect:
          system: {lacks: auto-1}
        reply: {call: load, with: {source: "automation://index.json"}}
      - expect:
          tool_result: {contains: [<id>auto-1</id>, "2001-09-09T01:47:40.000Z"]}
        reply: It is.
