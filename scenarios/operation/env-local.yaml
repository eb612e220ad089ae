name: The API token and the LLM's key may stand in .env.local
basis: {policy: "Bindu's npm scripts have Node read this file; its gateway itself does not"}
requires: [operation]
env: {GATEWAY_API_KEY: null, OPENROUTER_API_KEY: null}
files:
  .env.local: |
    # Who may plan
    export GATEWAY_API_KEY=${api_key}
    OPENROUTER_API_KEY="${llm_key}" # and who pays
steps:
  - plan: {question: Hello}
    llm: [{reply: Hi.}]
    answer: Hi.
