name: Data parts reach the LLM as JSON and files by name and link, in every dialect
basis: {policy: "docs/gateway/planner.md"}
requires: [a2a-0.3, a2a-1.0]
agents:
  bindu:
    kind: script
    replies: &replies
      - parts:
          - {kind: data, data: {high: noon}}
          - {kind: file, file: {name: chart.png, mimeType: image/png, uri: "https://files.example/1"}}
          - {kind: file, file: {name: log.bin, bytes: dGlkZSB0YWJsZQ==}}
  older: {kind: script, dialect: "0.3", replies: *replies}
  newer: {kind: script, dialect: "1.0", replies: *replies}
steps:
  - plan: {question: Ask all three}
    llm:
      - reply:
          - {call: call_bindu_say, with: {input: go}}
          - {call: call_older_say, with: {input: go}}
          - {call: call_newer_say, with: {input: go}}
      - expect:
          tool_results:
            count: 3
            each:
              contains: ['{"high":"noon"}', chart.png, "https://files.example/1", log.bin]
              lacks: dGlkZSB0YWJsZQ
        reply: Done.
    frames:
      task.finished: {count: 3, each: {state: completed}}
