name: A card that needs the agent's token is fetched with it
basis: {policy: "docs/gateway/planner.md: some hosts guard every path"}
requires: [a2a-1.0, hosted-agents]
agents:
  port:
    kind: echo
    dialect: "1.0"
    demands_token: harbour-token
    host: {guards_card: true}
    catalog: {auth: {type: bearer, token: harbour-token}}
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: go}}
      - expect: {tool_result: {contains: "echo: go"}}
        reply: Done.
