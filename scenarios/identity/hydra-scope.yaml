name: The scope that the operator sets is the one asked for
basis: {documented: "README, DID signing for downstream peers"}
services:
  hydra: {kind: hydra}
env:
  BINDU_GATEWAY_DID_SEED: AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=
  BINDU_GATEWAY_AUTHOR: test.ops@example.com
  BINDU_GATEWAY_NAME: gateway
  BINDU_GATEWAY_HYDRA_ADMIN_URL: ${services.hydra.url}
  BINDU_GATEWAY_HYDRA_TOKEN_URL: ${services.hydra.url}/oauth2/token
  BINDU_GATEWAY_HYDRA_SCOPE: agent:read extra
agents:
  echo:
    kind: echo
    catalog: {auth: {type: did_signed}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - reply: Done.
    requests:
      hydra: {includes: [{path: /oauth2/token, body: {scope: "agent:read extra"}}]}
