name: A redirect is not followed
basis: {policy: "Credentials go only where the operator sent them"}
requires: [catalogs]
services:
  hub:
    kind: catalog
    faults: {skills: [redirect, ok], automations: [redirect, ok]}
    skills: [{name: refunds, description: How to refund an order}]
    automations: [{id: auto-1, name: Morning digest}]
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          system: {lacks: [refunds, auto-1]}
        reply: Nothing.
    requests:
      hub: {each: {path: /mcp}}
