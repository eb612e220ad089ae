name: A server that speaks only revision 2026-07-28 is read with no session
basis: {spec: "MCP 2026-07-28, Streamable HTTP: Request Metadata"}
requires: [catalogs]
services:
  hub:
    kind: catalog
    protocol: "2026-07-28"
    skills:
      - {name: refunds, url: "skill://reembolsos/guía.md", body: Ask for the order number.}
    automations: [{id: auto-1, name: Morning digest}]
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - plan: {question: Refund my order}
    llm:
      - expect:
          system: {contains: [<name>refunds</name>, <id>auto-1</id>]}
        reply: {call: load, with: {source: refunds}}
      - expect: {tool_result: {contains: Ask for the order number.}}
        reply: Which order?
    requests:
      hub: {lacks: [notifications/initialized, DELETE]}
