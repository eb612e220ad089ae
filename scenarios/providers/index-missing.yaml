name: Calls with no index are told apart by their ids
basis: {policy: "A piece with no index belongs to the latest call"}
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
          quirks: no-index
          chars_per_delta: 5
      - expect:
          tool_results: [{contains: "echo: high tide"}, {contains: "echo: low tide"}]
        reply: Both said.
    received:
      echo: {count: 2, includes: [{text: high tide}, {text: low tide}]}
    answer: Both said.
