name: A plan of several steps still has one plan frame
basis: {documented: "openapi.yaml, SSE events: plan"}
tags: [D10]
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - reply: Done.
    frames:
      plan: {count: 1}
