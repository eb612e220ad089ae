name: A denied automation is not shown, and is taken off the total
basis: {policy: "A count must not betray what is hidden"}
requires: [catalogs, sources]
services:
  hub: {kind: catalog, automations: [{id: auto-1}, {id: secret-1}], omitted: 40}
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
files:
  agents/planner.md: |
    ---
    name: planner
    model: openrouter/assay/mock
    steps: 10
    permission:
      automation: {"secret-*": deny}
    ---
    You plan.
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          system: {matches: '(?s)</available_automations>(?=.*\b40\b)(?=.*\b41\b)'}
        reply: {call: load, with: {source: "automation://index.json"}}
      - expect:
          tool_result: {contains: <id>auto-1</id>}
          request: {lacks: secret-1}
        reply: One thing.
  - request: {method: GET, path: /catalogs/automations}
    response:
      body: {automations: [{id: auto-1}], total: 41, omitted: 40}
