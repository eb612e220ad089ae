name: Text and data parts of an artifact all reach the LLM, in order
basis: {spec: "A2A 0.3 section 6.5"}
agents:
  port:
    kind: script
    replies:
      - parts:
          - {kind: text, text: Table follows}
          - {kind: data, data: {high: noon}}
          - {kind: text, text: End of table}
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: go}}
      - expect: {tool_result: {matches: '(?s)Table follows.*high\W+noon.*End of table'}}
        reply: Done.
