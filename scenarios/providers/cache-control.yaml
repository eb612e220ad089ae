name: Every step asks the provider to cache the prompt
basis: {policy: "Bindu's gateway sends cache_control with every request"}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    llm:
      - expect: {body: {cache_control: {type: ephemeral}}}
        reply: {call: call_echo_say, with: {input: hello}}
      - expect: {body: {cache_control: {type: ephemeral}}}
        reply: Said.
