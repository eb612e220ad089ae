name: One turn that is larger than the window is summarised to its last word
basis: {policy: "docs/gateway/planner.md, The context window"}
requires: [context-window, makes-room]
config: {agent: {planner: {contextWindow: 24000}}}
provider: {window: 24000}
steps:
  - plan:
      question: "Where were we?"
      history:
        - {role: assistant, parts: [{type: text, text: I have read it.}]}
        - {role: user, parts: [{type: text, text: Thanks.}]}
    filler_history: {turns: 1, chars_each: 120000}
    llm:
      - expect: {request: {contains: turn-1, lacks: "[gateway:shortened]"}}
        reply: The first half.
      - expect: {request: {contains: [The first half., xxxx, I have read it.], lacks: turn-1}}
        reply: A long report.
      - expect: {messages: [{text: {contains: A long report.}}, {text: Thanks.}, {text: "Where were we?"}]}
        reply: Here.
    events:
      - compaction-summary: {summary: A long report., messages_compacted: 2}
