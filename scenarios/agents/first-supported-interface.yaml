name: The first JSON-RPC interface in a known version is used, at the catalog's endpoint
basis: {policy: "docs/gateway/planner.md"}
requires: [a2a-1.0]
agents:
  port:
    kind: script
    dialect: "1.0"
    tenant: north
    card:
      supportedInterfaces:
        - {url: "https://port.example/grpc", protocolBinding: GRPC, protocolVersion: "1.0"}
        - {url: "https://port.example/next", protocolBinding: JSONRPC, protocolVersion: "2.0"}
        - {url: "https://port.example/", protocolBinding: JSONRPC, protocolVersion: "1.0", tenant: north}
        - {url: "https://port.example/spare", protocolBinding: JSONRPC, protocolVersion: "1.0"}
    replies: [Noon]
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: go}}
      - expect: {tool_result: {contains: Noon}}
        reply: Done.
    requests:
      port: {includes: [{rpc: SendMessage, params: {tenant: north}}]}
