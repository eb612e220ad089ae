name: The stream for a real agent's completed task is the stored one
basis: {policy: "The same recording always gives the same stream"}
requires: [transcript]
agents:
  echo: {kind: replay, fixture: bindu-completed, skill: echo, live_origin: false}
steps:
  - plan: {question: Ask the agent}
    llm:
      - reply: {call: call_echo_echo, with: {input: hello}}
      - reply: It said hello.
    transcript: completed.sse
