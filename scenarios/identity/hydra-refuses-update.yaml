name: A gateway that can get no token for its scope says so and does not start
basis: {policy: Hydra gives a token only for what the client is registered with}
requires: [hydra-update]
services:
  hydra:
    kind: hydra
    faults: {update: 403}
    registered:
      "did:bindu:test_ops_at_example_com:gateway:56475aa7-5463-474c-0285-df5dbf2bcab7": {}
env:
  BINDU_GATEWAY_DID_SEED: AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=
  BINDU_GATEWAY_AUTHOR: test.ops@example.com
  BINDU_GATEWAY_NAME: gateway
  BINDU_GATEWAY_HYDRA_ADMIN_URL: ${services.hydra.url}
  BINDU_GATEWAY_HYDRA_TOKEN_URL: ${services.hydra.url}/oauth2/token
refuses_to_start: {log: {contains: ["agent:write", "403"], lacks: 2swjEW9TyaQ}}
