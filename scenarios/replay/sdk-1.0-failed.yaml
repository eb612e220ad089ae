name: A failed task of the official SDKs for A2A 1.0 is reported with its reason
basis: {policy: "A failure is reported with its reason"}
requires: [a2a-1.0]
tags: [D7]
agents:
  js: {kind: replay, fixture: sdk-js-1.0, skill: echo, live_origin: false}
  python: {kind: replay, fixture: sdk-python-1.0, skill: echo, live_origin: false}
steps:
  - plan: {question: Try it}
    llm:
      - reply:
          - {call: call_js_echo, with: {input: fail on purpose}}
          - {call: call_python_echo, with: {input: fail on purpose}}
      - expect: {tool_results: {count: 2, each: {contains: failed on request}}}
        reply: Both failed.
    frames:
      task.finished: {count: 2, each: {state: failed}}
