name: Two calls that both have index 0 stay two calls
basis: {policy: "A new id with a name starts a call, whatever its index"}
requires: [tolerant-llm]
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say two things}
    llm:
      - reply:
          calls:
            - {call: call_echo_say, with: {input: high tide}}
            - {call: call_echo_say, with: {input: low tide}}
          quirks: index-zero
          chars_per_delta: 5
      - expect:
          tool_results: [{contains: "echo: high tide"}, {contains: "echo: low tide"}]
        reply: Both said.
    received:
      echo: {count: 2, includes: [{text: high tide}, {text: low tide}]}
    answer: Both said.
