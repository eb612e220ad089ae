name: tokenEnvVar cannot name a variable that the operator has not listed
basis: {policy: A caller must not be able to read the gateway's environment}
requires: [hardening]
tags: [D9]
config:
  gateway: {agents: {allowedEnvVars: [AGENT_TOKEN]}}
env:
  BINDU_GATEWAY_DID_SEED: AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=
  BINDU_GATEWAY_AUTHOR: test.ops@example.com
  BINDU_GATEWAY_NAME: gateway
  OTHER_TOKEN: operator-secret
agents:
  echo:
    kind: echo
    catalog: {auth: {type: did_signed, tokenEnvVar: OTHER_TOKEN}}
steps:
  - plan: {question: Say it}
    status: 400
    response: {body: {contains: allowedEnvVars, lacks: operator-secret}}
    received: {echo: []}
