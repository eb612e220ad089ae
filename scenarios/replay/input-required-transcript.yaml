name: The stream for a real agent's question is the stored one
basis: {policy: "The same recording always gives the same stream"}
requires: [transcript]
agents:
  echo: {kind: replay, fixture: bindu-input-required, skill: echo, live_origin: false}
steps:
  - plan: {question: Ask the agent}
    llm:
      - reply: {call: call_echo_echo, with: {input: ask me something}}
      - reply: It needs a city.
    transcript: input-required.sse
