name: The catalog routes tell an unusable index from an empty one
basis: {policy: "Not knowing is not the same as there being none"}
requires: [catalogs]
services:
  hub: {kind: catalog, skills: [], automations: [], faults: {automations: 503}}
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - request: {method: GET, path: /catalogs/skills}
    response:
      body: {available: true, skills: []}
  - request: {method: GET, path: /catalogs/automations}
    response:
      body: {available: false, automations: []}
