name: An agent with no card is still called, and its DID is null
basis: {documented: "openapi.yaml, AgentDIDSource"}
agents:
  echo: {kind: echo, card: false}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - reply: Done.
    frames:
      task.started: [&who {agent_did: null, agent_did_source: null}]
      task.artifact: [*who]
      task.finished: [{agent_did: null, agent_did_source: null, state: completed}]
