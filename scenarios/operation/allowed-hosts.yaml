name: An agent at a host that the operator has not listed is refused, and never called
basis: {policy: The operator chooses which hosts a caller can make the gateway reach}
requires: [hardening]
config:
  gateway: {agents: {allowedHosts: [agent.example]}}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say it}
    status: 400
    response: {body: {contains: [agents.0.endpoint, allowedHosts]}}
    received: {echo: []}
