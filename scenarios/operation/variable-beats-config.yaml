name: GATEWAY_API_KEY replaces the tokens of the config file
basis: {documented: "src/config/loader.ts, opening comment"}
config: {gateway: {auth: {tokens: [old-token]}}}
steps:
  - plan: {question: Hello}
    headers: {Authorization: Bearer old-token}
    status: 401
  - plan: {question: Hello}
    llm: [{reply: Hi.}]
    answer: Hi.
