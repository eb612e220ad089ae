name: Bindu's verifier refuses a signature that does not fit the registered key
basis: {documented: "openapi.yaml, auth of type did_signed"}
env:
  BINDU_GATEWAY_DID_SEED: AgICAgICAgICAgICAgICAgICAgICAgICAgICAgICAgI=
  BINDU_GATEWAY_AUTHOR: assay@example.com
  BINDU_GATEWAY_NAME: gateway
  AGENT_TOKEN: "@TOKEN@"
config: {gateway: {agents: {allowedEnvVars: [AGENT_TOKEN]}}}
steps:
  - plan:
      question: Ask the agent
      agents:
        - name: echo
          endpoint: "@AGENT@"
          skills: [{id: echo}]
          auth: {type: did_signed, tokenEnvVar: AGENT_TOKEN}
    llm:
      - reply: {call: call_echo_echo, with: {input: "Grüße, 世界 🌍"}}
      - expect: {tool_result: {lacks: "echo: Grüße"}}
        reply: Done.
    frames:
      task.finished:
        - {state: failed, error: {contains: ["403", invalid_signature]}}
