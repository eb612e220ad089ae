name: A different call in between resets the loop guard
basis: {policy: "Bindu's gateway counts only calls in a row"}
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
