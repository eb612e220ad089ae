name: A gateway that Hydra already knows does not register again
basis: {policy: "Bindu's gateway looks itself up, and asks for no token until it needs one"}
requires: [bindu-details]
services:
  hydra: {kind: hydra, registered: {"did:bindu:test_ops_at_example_com:gateway:56475aa7-5463-474c-0285-df5dbf2bcab7": 2swjEW9TyaQ-wpBihJ8FEvv8TfOKiqWct3y0DwzJKR4}}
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
      hydra: {each: {method: GET}}
