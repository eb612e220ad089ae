name: A token too short to be removed from the stream still does not reach the inbox
basis: {policy: A token is for the agent alone}
requires: [operation]
services:
  inbox: {kind: sink}
env: {BINDU_COMMS_URL: "${services.inbox.url}"}
agents:
  shop:
    kind: echo
    catalog: {auth: {type: bearer, token: zq7x}}
steps:
  - plan: {question: Ask the shop}
    llm:
      - reply: {call: call_shop_say, with: {input: first zq7x then zq7x again}}
      - reply: Done.
    requests:
      inbox:
        includes:
          - body: {properties: {output: {contains: [first, then, again], lacks: zq7x}}}
