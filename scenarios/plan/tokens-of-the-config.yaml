name: Each token in the config file opens /plan
basis: {documented: "openapi.yaml, bearerAuth"}
config: {gateway: {auth: {tokens: [first-caller-token, second-caller-token]}}}
env: {GATEWAY_API_KEY: null}
steps:
  - plan: {question: Hello}
    headers: {Authorization: Bearer first-caller-token}
    llm: [{reply: Hi}]
  - plan: {question: Hello}
    headers: {Authorization: Bearer second-caller-token}
    llm: [{reply: Hi}]
  - plan: {question: Hello}
    headers: {Authorization: Bearer third-caller-token}
    status: 401
