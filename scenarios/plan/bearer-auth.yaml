name: An agent's token goes to that agent, and to no other party
basis: {documented: "openapi.yaml, PeerAuth"}
agents:
  locked: {kind: echo, catalog: {auth: {type: bearer, token: agent-secret}}}
  open: {kind: echo}
steps:
  - plan: {question: Ask both}
    llm:
      - reply:
          - {call: call_locked_say, with: {input: one}}
          - {call: call_open_say, with: {input: two}}
      - expect: {request: {lacks: agent-secret}}
        reply: Done.
    received:
      locked: [{headers: {authorization: Bearer agent-secret}}]
      open: [{headers: {authorization: {absent: true}}}]
    response: {body: {lacks: agent-secret}}
