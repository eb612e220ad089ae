name: A plan's line in the log has its tokens
basis: {policy: "docs/gateway/operation.md"}
requires: [operation]
steps:
  - plan: {question: Hello}
    llm:
      - reply: {text: Hi., usage: {prompt: 731, completion: 29}}
    log: {contains: ['"input_tokens":731', '"output_tokens":29']}
