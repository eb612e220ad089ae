name: The cancel that follows a client's leaving is signed, and carries Hydra's token
basis: {documented: "openapi.yaml, PeerAuth"}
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
    kind: script
    replies: [{state: working}]
    demands_token: token-1
    demands_signature: true
    caller_key: FAe4sisG95oZ42w7buUn5qEE4TAnfTTFPiguZUHmhiF
    catalog: {auth: {type: did_signed}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
    leave_after: {polled: echo}
    requests:
      echo:
        includes:
          - rpc: tasks/cancel
            headers: {authorization: Bearer token-1, x-did-signature: {absent: false}}
