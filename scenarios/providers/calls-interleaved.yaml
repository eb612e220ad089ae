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
          body:
            messages:
              includes:
                - {tool_call_id: call_1, content: {contains: "echo: high tide"}}
                - {tool_call_id: call_2, content: {contains: "echo: low tide"}}
        reply: Both said.
    received:
      echo: {count: 2, includes: [{text: high tide}, {text: low tide}]}
    answer: Both said.
