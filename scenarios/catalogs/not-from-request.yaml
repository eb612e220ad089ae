name: A request cannot name a connection
basis: {policy: "Connections come only from the operator"}
requires: [catalogs]
services:
  hub:
    kind: catalog
    skills: [{name: refunds, description: How to refund an order}]
    automations: [{id: auto-1, name: Morning digest}]
steps:
  - request:
      body:
        question: What can you do
        catalogs: [{url: "${services.hub.url}/mcp"}]
    llm:
      - expect:
          system: {lacks: [refunds, auto-1]}
        reply: Nothing.
    requests: {hub: []}
