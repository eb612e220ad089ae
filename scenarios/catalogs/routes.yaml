name: The catalog routes show what the gateway holds
basis: {policy: "An operator must be able to see what the LLM is told"}
requires: [catalogs]
services:
  hub:
    kind: catalog
    omitted: 2
    fetched_at: 1000000000123
    skills: [{name: refunds, description: How to refund an order}]
    automations: [{id: auto-1, name: Morning digest}]
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - request: {method: GET, path: /catalogs/skills}
    response:
      body: {available: true, skills: [{name: refunds, description: How to refund an order}]}
  - request: {method: GET, path: /catalogs/automations}
    response:
      body:
        available: true
        fetchedAt: 1000000000123
        total: 3
        omitted: 2
        automations: [{id: auto-1, name: Morning digest}]
