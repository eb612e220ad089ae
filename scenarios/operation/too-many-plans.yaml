name: A plan over maxConcurrentPlans gets 429, and runs when sent again later
basis: {policy: A busy gateway says so}
requires: [limits]
config: {gateway: {limits: {maxConcurrentPlans: 1}}}
steps:
  - plan: {question: First}
    llm: [{reply: {wait_for: meanwhile, text: One.}}]
    meanwhile:
      - plan: {question: Second}
        headers: {Idempotency-Key: "second-${run}"}
        status: 429
        response:
          headers: {retry-after: {matches: '^\d+$'}}
          body: {error: too_many_plans, detail: {contains: maxConcurrentPlans}}
    answer: One.
  - plan: {question: Second}
    headers: {Idempotency-Key: "second-${run}"}
    llm: [{reply: Two.}]
    answer: Two.
