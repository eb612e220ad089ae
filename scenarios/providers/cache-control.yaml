name: Every step asks the provider to cache the prompt
basis: {documented: "Bindu's .env.example, Prompt caching"}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    llm:
      - expect: {body: {contains: ['"cache_control"', ephemeral]}}
        reply: {call: call_echo_say, with: {input: hello}}
      - expect: {body: {contains: ['"cache_control"', ephemeral]}}
        reply: Said.
