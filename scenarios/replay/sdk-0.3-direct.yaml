name: A Message from the official SDKs for A2A 0.3 is the answer, with no task to poll
basis: {spec: "A2A 0.3, Send Message"}
requires: [a2a-0.3]
agents:
  js: {kind: replay, fixture: sdk-js-0.3, skill: echo, live_origin: false}
  python: {kind: replay, fixture: sdk-python-0.3, skill: echo, live_origin: false}
steps:
  - plan: {question: Say hello}
    llm:
      - reply:
          - {call: call_js_echo, with: {input: direct hello}}
          - {call: call_python_echo, with: {input: direct hello}}
      - expect: {tool_results: {count: 2, each: {contains: "echo: direct hello"}}}
        reply: Both said hello.
    frames:
      task.finished: {count: 2, each: {state: completed}}
    polls: {js: 0, python: 0}
