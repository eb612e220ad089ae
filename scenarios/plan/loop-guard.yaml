name: The third identical call in a row is not sent
basis: {policy: "Bindu's gateway guards against a model that loops"}
requires: [loop-guard]
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: &again {call: call_echo_say, with: {input: hello}}
      - reply: *again
      - reply: *again
      - expect: {tool_result: {contains: call_echo_say, lacks: "echo: hello"}}
        reply: I was looping.
    received:
      echo: {count: 2}
