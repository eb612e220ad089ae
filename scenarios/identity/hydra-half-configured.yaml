name: One Hydra URL without the other stops the gateway from starting
basis: {documented: "README, DID signing for downstream peers"}
services:
  hydra: {kind: hydra}
env:
  BINDU_GATEWAY_DID_SEED: AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=
  BINDU_GATEWAY_AUTHOR: test.ops@example.com
  BINDU_GATEWAY_NAME: gateway
  BINDU_GATEWAY_HYDRA_ADMIN_URL: ${services.hydra.url}
refuses_to_start: {log: {matches: 'BINDU_GATEWAY_HYDRA_TOKEN_URL|Partial Hydra config'}}
