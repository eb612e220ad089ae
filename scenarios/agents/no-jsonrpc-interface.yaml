name: An agent with no JSON-RPC interface is sent nothing, and the error says why
basis: {policy: "docs/gateway/planner.md"}
requires: [a2a-1.0]
agents:
  port:
    kind: script
    dialect: "1.0"
    card:
      supportedInterfaces:
        - {url: "https://port.example/grpc", protocolBinding: GRPC, protocolVersion: "1.0"}
        - {url: "https://port.example/rest", protocolBinding: HTTP+JSON, protocolVersion: "1.0"}
    replies: [Noon]
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: go}}
      - expect: {tool_result: {contains: JSON-RPC}}
        reply: Done.
    requests:
      port: {each: {method: GET}}
    events:
      - task.finished: {state: failed}
