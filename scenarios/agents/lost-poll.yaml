name: A dropped connection or a page of HTML while polling does not fail the task in any dialect
basis: {policy: "docs/gateway/planner.md"}
requires: [a2a-0.3, a2a-1.0, fast-polling]
tags: [D22]
agents:
  bindu:
    kind: script
    replies: &replies
      - {state: working}
      - {body: "<h1>Back soon</h1>", headers: {Content-Type: text/html}}
      - {then: reset}
      - {then: close}
      - Noon
  older: {kind: script, dialect: "0.3", replies: *replies}
  newer: {kind: script, dialect: "1.0", replies: *replies}
steps:
  - plan: {question: Ask all three}
    llm:
      - reply:
          - {call: call_bindu_say, with: {input: go}}
          - {call: call_older_say, with: {input: go}}
          - {call: call_newer_say, with: {input: go}}
      - expect: {tool_results: {count: 3, each: {contains: Noon}}}
        reply: Done.
    received: {bindu: {count: 1}, older: {count: 1}, newer: {count: 1}}
    cancels: {bindu: 0, older: 0, newer: 0}
