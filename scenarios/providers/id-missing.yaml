name: Calls with no id each get a result of their own
basis: {policy: "A provider refuses a result that answers no id, so the gateway makes ids up"}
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
          quirks: no-id
      - expect:
          tool_results: [{contains: "echo: high tide"}, {contains: "echo: low tide"}]
        reply: Both said.
    received:
      echo: {count: 2, includes: [{text: high tide}, {text: low tide}]}
    answer: Both said.
