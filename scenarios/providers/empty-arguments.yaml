name: Empty arguments are an empty object, and are checked as one
basis: {policy: "Models send no arguments for a tool that needs none"}
requires: [tolerant-llm]
agents:
  echo: {kind: echo}
  clock:
    kind: echo
    catalog:
      skills:
        - {id: now, inputSchema: {type: object, properties: {zone: {type: string}}}}
steps:
  - plan: {question: What time is it}
    llm:
      - reply: {call: call_clock_now, with: ""}
      - reply: {call: call_echo_say, with: ""}
      - expect: {tool_result: {contains: input}}
        reply: Noon.
    received:
      clock: [{text: "{}"}]
      echo: {count: 0}
    events:
      - task.finished: {agent: clock, state: completed}
      - task.finished: {agent: echo, state: failed}
    answer: Noon.
