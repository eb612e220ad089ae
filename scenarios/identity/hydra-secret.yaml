name: The client secret follows from the seed
basis: {policy: "Derived as Bindu's gateway does, so that either can use the other's registration"}
requires: [bindu-details]
services:
  hydra: {kind: hydra}
env:
  BINDU_GATEWAY_DID_SEED: AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=
  BINDU_GATEWAY_AUTHOR: test.ops@example.com
  BINDU_GATEWAY_NAME: gateway
  BINDU_GATEWAY_HYDRA_ADMIN_URL: ${services.hydra.url}
  BINDU_GATEWAY_HYDRA_TOKEN_URL: ${services.hydra.url}/oauth2/token
steps:
  - request: {method: GET, path: /health}
    response: {body: {runtime: {hydra_integrated: true}}}
    requests:
      hydra:
        includes:
          - method: POST
            path: /admin/clients
            body:
              client_id: did:bindu:test_ops_at_example_com:gateway:56475aa7-5463-474c-0285-df5dbf2bcab7
              client_secret: 2swjEW9TyaQ-wpBihJ8FEvv8TfOKiqWct3y0DwzJKR4
              grant_types: [client_credentials]
              metadata: {public_key: FAe4sisG95oZ42w7buUn5qEE4TAnfTTFPiguZUHmhiF}
