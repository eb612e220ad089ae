name: The stream for a real agent's failed task is the stored one
basis: {policy: "The same recording always gives the same stream"}
requires: [transcript]
agents:
  echo: {kind: replay, fixture: bindu-failed, skill: echo, live_origin: false}
steps:
  - plan: {question: Ask the agent}
    llm:
      - reply: {call: call_echo_echo, with: {input: fail on purpose}}
      - reply: It failed.
    transcript: failed.sse
