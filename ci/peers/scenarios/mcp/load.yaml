name: A skill's body and the automations are read on request
basis: {spec: "MCP, Resources"}
requires: [catalogs, sources]
config:
  catalogs: [{url: "@AGENT@/mcp"}]
steps:
  - plan: {question: Refund my order}
    llm:
      - reply:
          - {call: load, with: {source: refunds}}
          - {call: load, with: {source: "automation://index.json"}}
      - expect:
          tool_results:
            - {contains: Ask for the order number., lacks: In the frontmatter}
            - {contains: <id>auto-1</id>}
        reply: Which order?
