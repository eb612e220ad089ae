name: Numbers in data reach the LLM as they were written
basis: {policy: "docs/gateway/planner.md: a rounded id or amount is another id or amount"}
requires: [a2a-0.3, exact-answers]
agents:
  port:
    kind: script
    dialect: "0.3"
    replies:
      - body: >-
          {"jsonrpc": "2.0", "id": 1, "result": {"kind": "task", "id": "t", "contextId": "c",
          "status": {"state": "completed"}, "artifacts": [{"artifactId": "a", "parts": [{"kind": "data", "data":
          {"wei": 123456789012345678901234567890, "fare": 12.50, "more": [0.12345678901234567890123, 1e999]}}]}]}}
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: go}}
      - expect:
          tool_result:
            contains: ["123456789012345678901234567890", "12.50", "0.12345678901234567890123", "1e999"]
        reply: Done.
