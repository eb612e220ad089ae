name: Of two skills with one name, only the first is listed
basis: {policy: "docs/gateway/recipes.md"}
requires: [catalogs]
services:
  hub:
    kind: catalog
    skills:
      - {name: refunds, description: How to refund an order}
      - {name: refunds, description: Dropped}
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          system: {contains: How to refund an order, lacks: Dropped}
        reply: Refunds.
