name: A local source hides the remote skill of its name
basis: {policy: "The operator's files outrank a server"}
requires: [catalogs, sources]
services:
  hub:
    kind: catalog
    skills: [{name: tides, description: From afar, body: From afar}, {name: refunds}]
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
files:
  recipes/tides.md: |
    ---
    name: tides
    description: Reads a tide table
    ---
    High water is at noon.
steps:
  - plan: {question: When is high water}
    llm:
      - reply: [{call: load, with: {}}, {call: load, with: {source: tides}}]
      - expect:
          tool_results: [{contains: refunds}, {contains: High water is at noon.}]
          request: {lacks: From afar}
        reply: At noon.
