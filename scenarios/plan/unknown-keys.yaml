name: Keys that the gateway does not know are ignored
basis: {documented: "openapi.yaml, Request shape"}
steps:
  - request: {body: {question: Hello, colour: blue, preferences: {maxSteps: 0}}}
    llm:
      - reply: Hi
    answer: Hi
