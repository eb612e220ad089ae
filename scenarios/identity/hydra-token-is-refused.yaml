name: A token that an agent answers with 401 is not used again
basis: {policy: A revoked token would otherwise fail every call until it expires}
requires: [operation]
services:
  hydra: {kind: hydra}
env:
  BINDU_GATEWAY_DID_SEED: AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=
  BINDU_GATEWAY_AUTHOR: test.ops@example.com
  BINDU_GATEWAY_NAME: gateway
  BINDU_GATEWAY_HYDRA_ADMIN_URL: ${services.hydra.url}
  BINDU_GATEWAY_HYDRA_TOKEN_URL: ${services.hydra.url}/oauth2/token
agents:
  echo:
    kind: echo
    demands_token: token-2
    catalog: {auth: {type: did_signed}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - reply: Done.
    events:
      - task.finished: {state: failed}
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: again}}
      - reply: Done.
    events:
      - task.finished: {state: completed}
