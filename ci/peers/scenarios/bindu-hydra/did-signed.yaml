name: Bindu's verifier accepts a signed request with text beyond ASCII
basis: {documented: "openapi.yaml, auth of type did_signed"}
tags: [D12]
env:
  BINDU_GATEWAY_DID_SEED: AQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQE=
  BINDU_GATEWAY_AUTHOR: assay@example.com
  BINDU_GATEWAY_NAME: gateway
  BINDU_GATEWAY_HYDRA_ADMIN_URL: "@HYDRA@"
  BINDU_GATEWAY_HYDRA_TOKEN_URL: "@HYDRA@/oauth2/token"
steps:
  - plan:
      question: Ask the agent
      agents:
        - name: echo
          endpoint: "@AGENT@"
          skills: [{id: echo}]
          auth: {type: did_signed}
    llm:
      - reply: {call: call_echo_echo, with: {input: "Grüße, 世界 🌍 \x7f \u2028"}}
      - expect: {tool_result: {contains: "echo: Grüße, 世界 🌍"}}
        reply: Done.
    frames:
      task.finished:
        - {state: completed}
