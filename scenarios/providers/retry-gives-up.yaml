name: The third refusal ends the plan with the provider's words
basis: {policy: "Bindu's gateway makes three attempts at a provider that is busy"}
requires: [bindu-details]
steps:
  - plan: {question: Hello}
    llm:
      - reply: {status: 500, retry_after: 0}
      - reply: {status: 502, retry_after: 0}
      - reply: {status: 429, retry_after: 0, message: Slow down}
    events:
      - error: {message: {contains: Slow down}}
