name: An LLM reply over maxReplyBytes ends the plan with an error that gives the limit
basis: {policy: Every input has a limit}
requires: [limits]
config: {gateway: {limits: {maxReplyBytes: 2000}}}
steps:
  - plan: {question: Recite}
    llm:
      - reply: {text: An answer that is sent one character to a chunk., chars_per_delta: 1}
    events:
      - error: {message: {contains: "2000"}}
