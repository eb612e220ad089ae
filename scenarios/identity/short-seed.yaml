name: A seed that is not 32 bytes stops the gateway from starting
basis: {documented: "README, DID signing for downstream peers"}
env:
  BINDU_GATEWAY_DID_SEED: c2hvcnQgc2VlZA==
  BINDU_GATEWAY_AUTHOR: test.ops@example.com
  BINDU_GATEWAY_NAME: gateway
refuses_to_start: {log: {contains: BINDU_GATEWAY_DID_SEED, lacks: c2hvcnQgc2VlZA}}
