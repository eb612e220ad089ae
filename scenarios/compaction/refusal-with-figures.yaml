name: A refusal that gives both sizes is the only one
basis: {policy: "docs/gateway/planner.md, The context window"}
requires: [makes-room]
provider: {window: 8000, allowed_refusals: 1}
agents:
  desk: {kind: script, replies: [{text: "On time. ", repeat: 18000}]}
steps:
  - plan: {question: Ask the desk}
    llm:
      - reply: {call: call_desk_say, with: {input: log}}
      - reply: All on time.
    answer: All on time.
