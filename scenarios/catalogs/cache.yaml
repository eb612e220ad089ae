name: A second plan gets the indexes from the cache
basis: {policy: "A plan must not cost the server a session"}
requires: [catalogs]
services:
  hub:
    kind: catalog
    skills: [{name: refunds, description: How to refund an order}]
    automations: [{id: auto-1, name: Morning digest}]
    faults: {skills: [ok, 500], automations: [ok, 500]}
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - plan: {question: What can you do}
    llm: [{reply: Two things.}]
  - plan: {question: What can you do}
    llm:
      - expect:
          system: {contains: [<name>refunds</name>, <id>auto-1</id>]}
        reply: Two things.
    requests:
      hub: {lacks: [initialize, resources/read]}
