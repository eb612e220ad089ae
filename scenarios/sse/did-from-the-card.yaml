name: A card's DID may be its id, and a card with none gives null
basis: {documented: "openapi.yaml, AgentDIDSource"}
agents:
  named: {kind: echo, card: {id: "did:example:named", capabilities: {extensions: []}}}
  plain: {kind: echo, card: {id: plain, capabilities: {extensions: [{uri: "https://example.com/ext/v1"}]}}}
steps:
  - plan: {question: Ask both}
    llm:
      - reply: {call: call_named_say, with: {input: one}}
      - reply: {call: call_plain_say, with: {input: two}}
      - reply: Done.
    tasks:
      - {agent_did: "did:example:named", agent_did_source: observed}
      - {agent_did: null, agent_did_source: null}
