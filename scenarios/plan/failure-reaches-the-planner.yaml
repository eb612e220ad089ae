name: The planner is told that a task failed or was canceled
basis: {documented: "openapi.yaml, A2A protocol pass-through: task states flow through to the planner"}
agents:
  port: {kind: script, replies: [{state: failed}, {state: canceled}]}
steps:
  - plan: {question: Ask twice}
    llm:
      - reply: {call: call_port_say, with: {input: one}}
      - expect: {tool_result: {matches: (?i)fail}}
        reply: {call: call_port_say, with: {input: two}}
      - expect: {tool_result: {matches: (?i)cancel}}
        reply: Neither worked.
