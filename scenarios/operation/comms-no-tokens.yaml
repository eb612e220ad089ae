name: An agent's token that the agent quotes does not reach the inbox
basis: {policy: A token is for the agent alone}
requires: [operation]
services:
  inbox: {kind: sink}
env: {BINDU_COMMS_URL: "${services.inbox.url}", VAULT_TOKEN: token-from-variable}
config: {gateway: {agents: {allowedEnvVars: [VAULT_TOKEN]}}}
agents:
  shop: {kind: echo}
steps:
  - plan:
      question: Ask both
      agents:
        - name: desk
          endpoint: ${agents.shop.url}
          auth: {type: bearer, token: token-from-request}
          skills: [{id: say}]
        - name: vault
          endpoint: ${agents.shop.url}
          auth: {type: bearer_env, envVar: VAULT_TOKEN}
          skills: [{id: say}]
    llm:
      - reply: {call: call_desk_say, with: {input: token-from-request}}
      - reply: {call: call_vault_say, with: {input: token-from-variable}}
      - reply: Done.
    requests:
      inbox:
        includes:
          - body: {properties: {tool: call_desk_say, output: {contains: "echo:", lacks: token-from}}}
          - body: {properties: {tool: call_vault_say, output: {contains: "echo:", lacks: token-from}}}
