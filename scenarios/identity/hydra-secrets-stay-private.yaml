name: The seed, the client secret and the token are in no frame and no log line
basis: {policy: Whoever reads the log must not be able to act as the gateway}
requires: [operation]
services:
  hydra: {kind: hydra, faults: {token: [401, ok]}}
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
      - reply: {call: call_echo_say, with: {input: again}}
      - reply: Done.
    events:
      - task.finished: {state: failed}
      - task.finished: {state: completed}
    response: {body: {lacks: [AAECAwQFBgcICQoL, 2swjEW9TyaQ, token-1]}}
    log: {contains: hydra, lacks: [AAECAwQFBgcICQoL, 2swjEW9TyaQ, token-1]}
