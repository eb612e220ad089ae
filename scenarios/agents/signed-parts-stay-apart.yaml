name: Parts that are signed one by one, as Bindu signs the items of a list, are not run together
basis: {policy: "docs/gateway/planner.md: nobody signed the text that they would make"}
requires: [exact-answers]
agents:
  port:
    kind: script
    signs: true
    replies: [parts: [{kind: text, text: Berth 1}, {kind: text, text: 2 cranes}]]
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: go}}
      - expect: {tool_result: {matches: 'Berth 1\s+2 cranes'}}
        reply: Done.
