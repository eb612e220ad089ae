name: The stream for a real agent's JSON-RPC error is the stored one
basis: {policy: "The same recording always gives the same stream"}
requires: [transcript]
agents:
  echo: {kind: replay, fixture: bindu-errors, skill: echo, live_origin: false}
steps:
  - plan: {question: Ask the agent}
    llm:
      - reply: {call: call_echo_echo, with: {input: this task has ended}}
      - reply: The agent had an error.
    transcript: errors.sse
