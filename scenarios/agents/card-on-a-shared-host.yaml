name: On a host with several agents, the card below the endpoint beats the one at the origin
basis: {policy: "docs/gateway/planner.md: the origin's card may be another agent's"}
requires: [a2a-1.0, hosted-agents]
agents:
  port: {kind: echo, dialect: "1.0", signs: true, host: {shared: true}}
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: go}}
      - expect: {tool_result: {contains: "echo: go"}}
        reply: Done.
    events:
      - task.finished: {state: completed, agent_did: "${agents.port.did}"}
