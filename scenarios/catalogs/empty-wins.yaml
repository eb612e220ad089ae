name: An empty answer wins over a later connection's entries
basis: {policy: "Empty is an answer, not a failure"}
requires: [catalogs]
services:
  first: {kind: catalog, skills: [], automations: []}
  second:
    kind: catalog
    skills: [{name: refunds, description: How to refund an order}]
    automations: [{id: auto-1, name: Morning digest}]
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.first.url}"}, {url: "${services.second.url}"}]
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          system: {lacks: [refunds, auto-1]}
        reply: Nothing.
    requests:
      first: {includes: [{operation: skills}, {operation: automations}]}
