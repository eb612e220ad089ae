name: A refusal for size under status 200 is mended too, unless text has come before it
basis: {policy: "docs/gateway/planner.md, The context window"}
requires: [makes-room]
agents:
  desk: {kind: script, replies: [&log {text: "On time. ", repeat: 1000}, *log]}
steps:
  - plan: {question: Ask the desk}
    llm:
      - &call {reply: {call: call_desk_say, with: {input: log}}}
      - reply: {then: error, message: Your input exceeds the context window of this model}
      - expect: {tool_result: {contains: "[gateway:shortened]"}}
        reply: All on time.
    answer: All on time.

  - plan: {question: Ask the desk}
    llm:
      - *call
      - reply: {text: All, then: error, message: Your input exceeds the context window of this model}
    events: [error]
    answer: All
