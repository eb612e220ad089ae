name: The gateway registers its DID and key with Hydra when it starts
basis: {documented: "README, DID signing for downstream peers"}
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
              client_secret: {matches: .}
              grant_types: {includes: [client_credentials]}
              metadata: {public_key: FAe4sisG95oZ42w7buUn5qEE4TAnfTTFPiguZUHmhiF}
