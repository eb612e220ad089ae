name: GATEWAY_API_KEY replaces the tokens of the config file
basis: {policy: "Bindu's config loader does this"}
requires: [bindu-details]
config: {gateway: {auth: {tokens: [old-token]}}}
steps:
  - plan: {question: Hello}
    headers: {Authorization: Bearer old-token}
    status: 401
  - plan: {question: Hello}
    llm: [{reply: Hi.}]
    answer: Hi.
