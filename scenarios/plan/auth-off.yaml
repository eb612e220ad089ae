name: With auth mode none, no token is needed
basis: {documented: "openapi.yaml, bearerAuth"}
config: {gateway: {auth: {mode: none}}}
env: {GATEWAY_API_KEY: null}
steps:
  - plan: {question: Hello}
    headers: {Authorization: null}
    llm:
      - reply: Hi
    answer: Hi
