name: load() lists a large catalog a page at a time, and counts the rest
basis: {policy: "No tool result grows without a bound"}
requires: [catalogs, sources]
services:
  hub: {kind: catalog, filler_skills: 237}
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - plan: {question: What can you do}
    llm:
      - reply: {call: load, with: {}}
      - expect:
          tool_result: {contains: filler-00200, lacks: filler-00201, matches: '\b37\b'}
        reply: {call: load, with: {offset: 200}}
      - expect:
          tool_result: {contains: [filler-00201, filler-00237], lacks: filler-00200}
        reply: Many things.
