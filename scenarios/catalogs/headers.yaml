name: A connection's headers reach its server, and no log, prompt or reply
basis: {policy: "Header values are credentials"}
requires: [catalogs]
services:
  hub:
    kind: catalog
    demands_token: sesame-from-env
    skills: [{name: refunds}]
    faults: {automations: 503}
env: {HUB_AUTHORIZATION: Bearer sesame-from-env}
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs:
    - url: "${services.hub.url}/mcp"
      headers: {Authorization: $HUB_AUTHORIZATION, X-Tenant: sesame-in-config}
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          request: {contains: <name>refunds</name>, lacks: sesame}
        reply: Refunds.
    requests:
      hub:
        each:
          headers: {authorization: Bearer sesame-from-env, x-tenant: sesame-in-config}
    log: {contains: "503", lacks: sesame}
  - request: {method: GET, path: /catalogs/automations}
    response:
      body: {lacks: sesame}
