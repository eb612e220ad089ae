name: A registration that Hydra refuses stops the gateway from starting
basis: {documented: "README, DID signing for downstream peers"}
services:
  hydra: {kind: hydra, faults: {register: 500}}
env:
  BINDU_GATEWAY_DID_SEED: AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=
  BINDU_GATEWAY_AUTHOR: test.ops@example.com
  BINDU_GATEWAY_NAME: gateway
  BINDU_GATEWAY_HYDRA_ADMIN_URL: ${services.hydra.url}
  BINDU_GATEWAY_HYDRA_TOKEN_URL: ${services.hydra.url}/oauth2/token
refuses_to_start: {log: {matches: '(?i)500|hydra', lacks: 2swjEW9TyaQ-wpBihJ8FEvv8TfOKiqWct3y0DwzJKR4}}
