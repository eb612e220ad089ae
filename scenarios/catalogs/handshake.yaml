name: A session is opened, confirmed, read from and ended
basis: {policy: "MCP's life cycle, over Streamable HTTP"}
requires: [catalogs]
services:
  hub:
    kind: catalog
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
    requests:
      hub:
        includes:
          - operation: initialize
            path: /mcp
            headers: {mcp-session-id: {absent: true}}
            body: {params: {protocolVersion: "2025-06-18"}}
          - operation: initialized
            headers: {mcp-protocol-version: "2025-06-18"}
          - operation: skills
            headers: {mcp-protocol-version: "2025-06-18"}
          - operation: end
            headers: {mcp-session-id: session-1}
