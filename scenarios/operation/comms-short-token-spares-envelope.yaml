name: A short token is taken out of an agent's words for the inbox, and not out of the envelope
basis: {policy: "Secrets are taken out of what an agent says, and not out of how it is marked"}
requires: [operation]
services:
  inbox: {kind: sink}
env: {BINDU_COMMS_URL: "${services.inbox.url}"}
agents:
  shop: {kind: echo, catalog: {auth: {type: bearer, token: remote}}}
steps:
  - plan: {question: Ask the shop}
    llm:
      - reply: {call: call_shop_say, with: {input: my remote token}}
      - reply: Done.
    requests:
      inbox:
        includes:
          - body: {properties: {output: {contains: ["<remote_content", "</remote_content>"], lacks: my remote}}}
