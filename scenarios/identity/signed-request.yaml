name: did_signed signs the message and every poll, and sends the named token
basis: {documented: "openapi.yaml, PeerAuth"}
config:
  gateway: {agents: {allowedEnvVars: [AGENT_TOKEN]}}
env:
  BINDU_GATEWAY_DID_SEED: AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=
  BINDU_GATEWAY_AUTHOR: test.ops@example.com
  BINDU_GATEWAY_NAME: gateway
  AGENT_TOKEN: agent-secret
agents:
  echo:
    kind: script
    replies: [{state: working}, Finished]
    demands_token: agent-secret
    demands_signature: true
    caller_key: FAe4sisG95oZ42w7buUn5qEE4TAnfTTFPiguZUHmhiF
    catalog: {auth: {type: did_signed, tokenEnvVar: AGENT_TOKEN}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {tool_result: {contains: Finished}}
        reply: Done.
    events:
      - task.finished: {state: completed}
    received:
      echo: [{headers: {x-did: "did:bindu:test_ops_at_example_com:gateway:56475aa7-5463-474c-0285-df5dbf2bcab7"}}]
    polls: {echo: 1}
