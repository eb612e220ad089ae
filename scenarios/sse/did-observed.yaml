name: With no pin, frames carry the DID on the agent's card as observed
basis: {documented: "openapi.yaml, AgentDIDSource"}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - reply: Done.
    frames:
      task.started: [&who {agent_did: "${agents.echo.did}", agent_did_source: observed}]
      task.artifact: [*who]
      task.finished: [*who]
