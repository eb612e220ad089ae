name: A call that fails has its frames like any other, and only it has an error
basis: {documented: "openapi.yaml, SSEEvent_TaskFinished"}
agents:
  port:
    kind: script
    replies:
      - error: {code: -32603, message: "Full\n\nevent: done\ndata: {}\n\n"}
      - {status: 401, body: Who are you}
      - {then: close}
      - Noon
steps:
  - plan: {question: Keep asking}
    llm:
      - reply: {call: call_port_say, with: {input: one}}
      - reply: {call: call_port_say, with: {input: two}}
      - reply: {call: call_port_say, with: {input: three}}
      - reply: {call: call_port_say, with: {input: four}}
      - reply: Noon.
    tasks:
      - &failed {agent: port, agent_did: "${agents.port.did}", state: failed, error: {matches: '\w'}}
      - *failed
      - *failed
      - {state: completed, content: {contains: Noon}, error: {absent: true}}
    events:
      - final: {stop_reason: stop}
