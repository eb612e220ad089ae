name: A pinned DID wins over the card's
basis: {documented: "openapi.yaml, AgentDIDSource"}
agents:
  echo: {kind: echo, catalog: {trust: {pinnedDID: "did:example:pinned"}}}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - reply: Done.
    frames:
      task.started: [&who {agent_did: "did:example:pinned", agent_did_source: pinned}]
      task.artifact: [{content: {contains: 'did="did:example:pinned"'}, agent_did: "did:example:pinned", agent_did_source: pinned}]
      task.finished: [*who]
