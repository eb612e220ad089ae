name: Pieces of two calls may alternate
basis: {spec: "OpenAI Chat Completions: index says which call a piece belongs to"}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say two things}
    llm:
      - reply:
          calls:
            - {call: call_echo_say, with: {input: high tide}}
            - {call: call_echo_say, with: {input: low tide}}
          quirks: interleaved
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
