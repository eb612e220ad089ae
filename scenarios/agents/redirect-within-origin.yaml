name: A 307 within the origin is followed with the same body and token, for messages and polls
basis: {spec: "RFC 9110 section 15.4.8"}
requires: [a2a-0.3, hosted-agents]
agents:
  port:
    kind: script
    dialect: "0.3"
    demands_token: harbour-token
    host: {redirect: slash}
    catalog: {auth: {type: bearer, token: harbour-token}}
    replies: [{state: working}, Noon]
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: go}}
      - expect: {tool_result: {contains: Noon}}
        reply: Done.
    received:
      port: [text: go]
