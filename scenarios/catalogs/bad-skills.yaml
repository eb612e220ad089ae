name: A bad skill is dropped, and the others are still listed
basis: {policy: "One author's mistake must not empty the catalog"}
requires: [catalogs]
services:
  hub:
    kind: catalog
    skills:
      - {name: Capital, description: Dropped}
      - {name: two--hyphens, description: Dropped}
      - {name: other-type, description: Dropped, type: archive}
      - {name: other-scheme, description: Dropped, url: "note://other-scheme"}
      - {name: other-capability, description: Dropped, capability: "tool:x"}
      - {name: refunds, description: How to refund an order}
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          system: {contains: <name>refunds</name>, lacks: Dropped}
        reply: Refunds.
