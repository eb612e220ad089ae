name: The catalog routes need the API token
basis: {policy: "The indexes belong to the operator's credential"}
requires: [catalogs]
services:
  hub:
    kind: catalog
    skills: [{name: refunds, description: How to refund an order}]
    automations: [{id: auto-1, name: Morning digest}]
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - request: {method: GET, path: /catalogs/skills}
    headers: {Authorization: null}
    status: 401
    response:
      body: {lacks: refunds}
  - request: {method: GET, path: /catalogs/automations}
    headers: {Authorization: Bearer wrong}
    status: 401
    response:
      body: {lacks: auto-1}
