name: A scope that was set since enrolment is added to the client, which loses nothing
basis: {policy: Hydra gives a token only for what the client is registered with}
requires: [hydra-update]
services:
  hydra:
    kind: hydra
    registered:
      "did:bindu:test_ops_at_example_com:gateway:56475aa7-5463-474c-0285-df5dbf2bcab7":
        client_secret: 2swjEW9TyaQ-wpBihJ8FEvv8TfOKiqWct3y0DwzJKR4
        scope: agent:read audit
        grant_types: [client_credentials]
        token_endpoint_auth_method: client_secret_post
        metadata: {public_key: FAe4sisG95oZ42w7buUn5qEE4TAnfTTFPiguZUHmhiF}
env:
  BINDU_GATEWAY_DID_SEED: AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=
  BINDU_GATEWAY_AUTHOR: test.ops@example.com
  BINDU_GATEWAY_NAME: gateway
  BINDU_GATEWAY_HYDRA_ADMIN_URL: ${services.hydra.url}
  BINDU_GATEWAY_HYDRA_TOKEN_URL: ${services.hydra.url}/oauth2/token
  BINDU_GATEWAY_HYDRA_SCOPE: agent:read agent:write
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
    requests:
      hydra:
        includes:
          - operation: update
            body:
              scope: {contains: audit}
              metadata: {public_key: FAe4sisG95oZ42w7buUn5qEE4TAnfTTFPiguZUHmhiF}
