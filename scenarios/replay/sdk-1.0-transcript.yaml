name: The stream for completed tasks of the official SDKs for A2A 1.0 is the stored one
basis: {policy: "The same recording always gives the same stream"}
requires: [a2a-1.0, transcript]
agents:
  js: {kind: replay, fixture: sdk-js-1.0, skill: echo, live_origin: false}
  python: {kind: replay, fixture: sdk-python-1.0, skill: echo, live_origin: false}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {call: call_js_echo, with: {input: hello}}
      - reply: {call: call_python_echo, with: {input: hello}}
      - reply: Both said hello.
    transcript: sdk-1.0.sse
