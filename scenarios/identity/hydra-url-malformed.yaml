name: A Hydra URL that is no HTTP URL stops the start
basis: {policy: A setting is never ignored in silence}
requires: [operation]
services:
  hydra: {kind: hydra}
env:
  BINDU_GATEWAY_DID_SEED: AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=
  BINDU_GATEWAY_AUTHOR: test.ops@example.com
  BINDU_GATEWAY_NAME: gateway
  BINDU_GATEWAY_HYDRA_ADMIN_URL: ${services.hydra.url}
  BINDU_GATEWAY_HYDRA_TOKEN_URL: 127.0.0.1:1/oauth2/token
refuses_to_start: {log: {contains: BINDU_GATEWAY_HYDRA_TOKEN_URL}}
