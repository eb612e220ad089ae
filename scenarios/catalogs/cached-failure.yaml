name: A failure is cached too
basis: {policy: "A server that is down must not be asked by every plan"}
requires: [catalogs]
services:
  hub:
    kind: catalog
    skills: [{name: refunds, description: How to refund an order}]
    automations: [{id: auto-1, name: Morning digest}]
    faults: {skills: [503, ok], automations: [503, ok]}
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - plan: {question: What can you do}
    llm: [{reply: Nothing.}]
    requests:
      hub: {includes: [{operation: skills}, {operation: automations}]}
  - plan: {question: What can you do}
    llm:
      - expect:
          system: {lacks: [refunds, auto-1]}
        reply: Nothing.
