name: did_signed fails with neither Hydra nor a tokenEnvVar, with nothing sent
basis: {documented: "openapi.yaml, PeerAuth"}
env:
  BINDU_GATEWAY_DID_SEED: AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=
  BINDU_GATEWAY_AUTHOR: test.ops@example.com
  BINDU_GATEWAY_NAME: gateway
agents:
  echo:
    kind: echo
    catalog: {auth: {type: did_signed}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - reply: Done.
    events:
      - task.finished: {state: failed}
    received: {echo: []}
