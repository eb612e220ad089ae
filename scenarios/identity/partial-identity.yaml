name: A seed with no author stops the gateway from starting
basis: {documented: "README, DID signing for downstream peers"}
env:
  BINDU_GATEWAY_DID_SEED: AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=
  BINDU_GATEWAY_NAME: gateway
refuses_to_start: {log: {matches: 'BINDU_GATEWAY_AUTHOR|Partial DID identity config'}}
