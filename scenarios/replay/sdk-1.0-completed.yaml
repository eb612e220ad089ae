name: Tasks of the official SDKs for A2A 1.0 are polled to their end
basis: {spec: "A2A 1.0, Send Message and Get Task"}
requires: [a2a-1.0]
agents:
  js: {kind: replay, fixture: sdk-js-1.0, skill: echo, live_origin: false}
  python: {kind: replay, fixture: sdk-python-1.0, skill: echo, live_origin: false}
steps:
  - plan: {question: Say hello}
    llm:
      - reply:
          - {call: call_js_echo, with: {input: hello}}
          - {call: call_python_echo, with: {input: hello}}
      - expect: {tool_results: {count: 2, each: {contains: "echo: hello"}}}
        reply: Both said hello.
    frames:
      task.artifact: {count: 2, each: {content: {contains: "echo: hello"}}}
      task.finished: {count: 2, each: {state: completed}}
    received:
      js: [{text: hello}]
      python: [{text: hello}]
