name: A delegation to another model keeps to that model's window, not the planner's
basis: {policy: "docs/gateway/planner.md, The context window"}
requires: [context-window, makes-room, delegate]
config:
  agent: {planner: {contextWindow: 8000}}
  sources: {mode: "on"}
  delegate: {models: {large: openai/gpt-4.1}}
agents:
  desk: {kind: script, replies: [&log {text: "On time. ", repeat: 9000}, *log]}
steps:
  - plan: {question: Have the log read twice}
    llm:
      - reply: {call: delegate, with: {instructions: Read the log, model: large}}
      - &call {reply: {call: call_desk_say, with: {input: log}}}
      - expect: {tool_result: {contains: On time., lacks: "[gateway:shortened]"}}
        reply: On time.
      - reply: {call: delegate, with: {instructions: Read the log again}}
      - *call
      - expect: {tool_result: {contains: [On time., "[gateway:shortened]"]}}
        reply: On time.
      - reply: All on time.
