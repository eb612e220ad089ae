name: A redirect to another origin is not followed, and the error says where it led
basis: {policy: "A token and a message are for the origin that the plan named"}
requires: [a2a-0.3, hosted-agents]
agents:
  port:
    kind: echo
    dialect: "0.3"
    host: {redirect: other-origin}
    catalog: {auth: {type: bearer, token: harbour-token}}
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: go}}
      - reply: Done.
    events:
      - task.finished: {state: failed, error: {contains: "//localhost:"}}
    requests:
      port: {each: {headers: {host: {lacks: localhost}}}}
