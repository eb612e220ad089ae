name: Both indexes reach the prompt
basis: {spec: "MCP, Streamable HTTP"}
requires: [catalogs]
config:
  catalogs: [{url: "@AGENT@/mcp"}]
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          system:
            contains:
              - <description>Refunds in € &amp; ¥</description>
              - <schedule>daily at 08:05 UTC</schedule>
              - "2001-09-09T01:46:40.000Z"
        reply: Two things.
