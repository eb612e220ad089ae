name: A failed token request fails that call, with nothing sent, and the next call asks again
basis: {policy: "Bindu's gateway asks for its first token at the first call, and once for each"}
requires: [bindu-details]
services:
  hydra: {kind: hydra, faults: {token: [503, ok]}}
env:
  BINDU_GATEWAY_DID_SEED: AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=
  BINDU_GATEWAY_AUTHOR: test.ops@example.com
  BINDU_GATEWAY_NAME: gateway
  BINDU_GATEWAY_HYDRA_ADMIN_URL: ${services.hydra.url}
  BINDU_GATEWAY_HYDRA_TOKEN_URL: ${services.hydra.url}/oauth2/token
agents:
  echo:
    kind: echo
    catalog: {auth: {type: did_signed}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {request: {lacks: 2swjEW9TyaQ-wpBihJ8FEvv8TfOKiqWct3y0DwzJKR4}}
        reply: Done.
    events:
      - task.finished: {state: failed}
    received: {echo: []}
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: again}}
      - reply: Done.
    events:
      - task.finished: {state: completed}
