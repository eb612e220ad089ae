name: A client that was made with Hydra's defaults is given what it needs for a token
basis: {policy: Hydra gives a token only for what the client is registered with}
requires: [hydra-update]
services:
  hydra:
    kind: hydra
    registered:
      "did:bindu:test_ops_at_example_com:gateway:56475aa7-5463-474c-0285-df5dbf2bcab7": {}
env:
  BINDU_GATEWAY_DID_SEED: AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=
  BINDU_GATEWAY_AUTHOR: test.ops@example.com
  BINDU_GATEWAY_NAME: gateway
  BINDU_GATEWAY_HYDRA_ADMIN_URL: ${services.hydra.url}
  BINDU_GATEWAY_HYDRA_TOKEN_URL: ${services.hydra.url}/oauth2/token
agents:
  echo:
    kind: echo
    demands_token: token-1
    catalog: {auth: {type: did_signed}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - reply: Done.
    events:
      - task.finished: {state: completed}
