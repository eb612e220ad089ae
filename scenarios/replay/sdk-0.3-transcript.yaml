name: The stream for completed tasks of the official SDKs for A2A 0.3 is the stored one
basis: {policy: "The same recording always gives the same stream"}
requires: [a2a-0.3, transcript]
agents:
  js: {kind: replay, fixture: sdk-js-0.3, skill: echo, live_origin: false}
  python: {kind: replay, fixture: sdk-python-0.3, skill: echo, live_origin: false}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {call: call_js_echo, with: {input: hello}}
      - reply: {call: call_python_echo, with: {input: hello}}
      - reply: Both said hello.
    transcript: sdk-0.3.sse
