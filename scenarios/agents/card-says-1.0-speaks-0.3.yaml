name: An agent that says 1.0 and speaks 0.3 is asked again in 0.3, and the client is told
basis: {policy: "docs/gateway/planner.md"}
requires: [a2a-0.3, a2a-1.0, extended-frames]
agents:
  port:
    kind: script
    dialect: "0.3"
    card:
      url: null
      supportedInterfaces:
        - {url: "https://port.example/", protocolBinding: JSONRPC, protocolVersion: "1.0"}
    replies: [{state: working}, Noon]
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: go}}
      - expect: {tool_result: {contains: Noon}}
        reply: Done.
    requests:
      port: {includes: [{rpc: SendMessage}, {rpc: message/send}, {rpc: tasks/get}]}
    events:
      - task.finished: {state: completed, warning: {contains: "-32601"}}
