name: The provider's count of one step sets the size of the next
basis: {policy: "docs/gateway/planner.md, The context window"}
requires: [context-window, makes-room]
config: {agent: {planner: {contextWindow: 24000}}}
provider: {window: 24000, chars_per_token: 2}
agents:
  desk:
    kind: script
    replies:
      - {text: "0745,212,14;", repeat: 2500}
      - {text: "0915,180,11;", repeat: 2500}
steps:
  # Each result is 7,500 tokens by the estimate, and 15,000 to the provider.
  - plan: {question: Ask the desk}
    llm:
      - reply: {call: call_desk_say, with: {input: one}}
      - reply: {call: call_desk_say, with: {input: two}}
      - expect: {request: {contains: ["0745,212", "0915,180"]}}
        reply: All on time.
