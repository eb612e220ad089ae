name: Asking the LLM again does not call an agent again
basis: {policy: "Bindu's gateway makes three attempts at a provider that is busy"}
requires: [bindu-details]
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - reply: {status: 503, retry_after: 0}
      - expect: {tool_result: {contains: "echo: hello"}}
        reply: Said.
    received:
      echo: [{text: hello}]
