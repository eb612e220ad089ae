name: The gateway starts without a Hydra that does not answer, and says so in /health
basis: {policy: Agents that need no token can still be called}
requires: [operation]
services:
  hydra: {kind: hydra, faults: {health: reset}}
env:
  BINDU_GATEWAY_DID_SEED: AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=
  BINDU_GATEWAY_AUTHOR: test.ops@example.com
  BINDU_GATEWAY_NAME: gateway
  BINDU_GATEWAY_HYDRA_ADMIN_URL: ${services.hydra.url}
  BINDU_GATEWAY_HYDRA_TOKEN_URL: ${services.hydra.url}/oauth2/token
steps:
  - request: {method: GET, path: /health}
    response: {body: {runtime: {did_signing_enabled: true, hydra_integrated: false}}}
