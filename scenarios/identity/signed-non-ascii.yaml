name: A request with non-ASCII text is signed over the bytes that Python rebuilds
basis: {documented: "README, DID signing for downstream peers"}
tags: [D12]
config:
  gateway: {agents: {allowedEnvVars: [AGENT_TOKEN]}}
env:
  BINDU_GATEWAY_DID_SEED: AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=
  BINDU_GATEWAY_AUTHOR: test.ops@example.com
  BINDU_GATEWAY_NAME: gateway
  AGENT_TOKEN: agent-secret
agents:
  echo:
    kind: echo
    demands_signature: true
    caller_key: FAe4sisG95oZ42w7buUn5qEE4TAnfTTFPiguZUHmhiF
    catalog: {auth: {type: did_signed, tokenEnvVar: AGENT_TOKEN}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: "café \"☃\" 😀\n/\x7f"}}
      - reply: Done.
    events:
      - task.finished: {state: completed}
