name: Reading the automations again gives an error, not the cached list
basis: {policy: "Old data must not pass for new"}
requires: [catalogs, sources]
services:
  hub: {kind: catalog, automations: [{id: auto-1}], faults: {automations: [ok, 503]}}
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - plan: {question: Did my digest run}
    llm:
      - expect:
          system: {contains: <id>auto-1</id>}
        reply: {call: load, with: {source: "automation://index.json"}}
      - expect:
          tool_result: {lacks: auto-1}
        reply: I cannot tell.
    events:
      - task.finished: {agent: load, state: failed}
