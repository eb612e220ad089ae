name: A call that the LLM repeats is sent again, unless it is the third in a row
basis: {documented: "openapi.yaml, Mental model: the planner's calls reach their agents"}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: &again {call: call_echo_say, with: {input: hello}}
      - reply: *again
      - reply: {call: call_echo_say, with: {input: other}}
      - reply: *again
      - reply: Done.
    received:
      echo: {count: 4}
