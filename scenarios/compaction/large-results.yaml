name: Earlier results are shortened so that the newest is whole, and the client gets all of each
basis: {policy: "docs/gateway/planner.md, The context window"}
requires: [context-window, makes-room]
config: {agent: {planner: {contextWindow: 24000}}}
provider: {window: 24000}
agents:
  desk:
    kind: script
    replies:
      - {text: "January. ", repeat: 5000}
      - {text: "February. ", repeat: 5000}
      - {text: "March. ", repeat: 7000}
steps:
  - plan:
      question: Ask the desk
      history:
        - {role: user, parts: [{type: text, text: One}]}
        - {role: assistant, parts: [{type: text, text: Two}]}
        - {role: user, parts: [{type: text, text: Three}]}
        - {role: assistant, parts: [{type: text, text: Four}]}
        - {role: user, parts: [{type: text, text: Five}]}
        - {role: assistant, parts: [{type: text, text: Six}]}
    llm:
      - reply: {call: call_desk_say, with: {input: one}}
      - expect: {request: {lacks: "[gateway:shortened]"}}
        reply: {call: call_desk_say, with: {input: two}}
      - reply: {call: call_desk_say, with: {input: three}}
      - expect:
          tool_result: {contains: March., lacks: "[gateway:shortened]"}
          request: {contains: [One, January., February., "[gateway:shortened]"]}
        reply: All on time.
    frames:
      task.artifact: {count: 3, each: {content: {lacks: "[gateway:shortened]"}}}
    never: [compaction-summary]
