name: No part of the provider's key reaches the client, wherever a long error is cut
basis: {policy: The operator's key is for the provider alone}
requires: [hardening]
env: {OPENROUTER_API_KEY: zq7x-0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef}
steps:
  - plan: {question: Hello}
    llm:
      - reply:
          status: 401
          message: &quotes >-
            Wrong zq7x-0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
            Wrong zq7x-0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
            Wrong zq7x-0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
            Wrong zq7x-0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
            Wrong zq7x-0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
            Wrong zq7x-0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
            Wrong zq7x-0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
            Wrong zq7x-0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
            Wrong zq7x-0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
            Wrong zq7x-0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
            Wrong zq7x-0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
            Wrong zq7x-0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
            Wrong zq7x-0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
            Wrong zq7x-0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
    events: [error]
    response: &clean {body: {lacks: zq7x}}
  - plan: {question: Hello again}
    llm:
      - reply: {status: 401, raw: *quotes}
    events: [error]
    response: *clean
