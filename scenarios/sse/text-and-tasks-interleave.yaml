name: Text written before a call comes before its frames, and later text after them
basis: {documented: "openapi.yaml: events are emitted in real time"}
tags: [D5]
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {text: [Let, " me", " ask"], call: call_echo_say, with: {input: hello}}
      - reply: " Done."
    events:
      - text.delta: {delta: {contains: k}} # One letter, since deltas may be cut anywhere.
      - task.started
      - task.finished
      - text.delta: {delta: {contains: D}}
