name: White space after whole arguments does not run a call again
basis: {spec: "OpenAI Chat Completions: arguments are the pieces joined"}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say two things}
    llm:
      - reply:
          calls:
            - {call: call_echo_say, with: {input: high tide}}
            - {call: call_echo_say, with: {input: low tide}}
          quirks: [whole, trailing-space]
      - expect:
          tool_results: {count: 2}
          tool_calls:
            includes:
              - {with: {input: high tide}, result: {contains: "echo: high tide"}}
              - {with: {input: low tide}, result: {contains: "echo: low tide"}}
        reply: Both said.
    received:
      echo: {count: 2, includes: [{text: high tide}, {text: low tide}]}
    answer: Both said.
