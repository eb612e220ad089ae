name: A lost session is started again
basis: {policy: "A server may forget a session at any time"}
requires: [catalogs]
services:
  hub:
    kind: catalog
    faults: {skills: [lost-session, ok], automations: [lost-session, ok]}
    skills: [{name: refunds, description: How to refund an order}]
    automations: [{id: auto-1, name: Morning digest}]
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          system: {contains: [<name>refunds</name>, <id>auto-1</id>]}
        reply: Two things.
