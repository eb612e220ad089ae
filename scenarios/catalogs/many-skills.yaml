name: Past 100 skills, a closing line counts the rest
basis: {policy: "A large catalog must not fill the prompt"}
requires: [catalogs]
services:
  hub: {kind: catalog, filler_skills: 137}
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          system:
            contains: <name>filler-00100</name>
            lacks: filler-00101
            matches: '(?s)filler-00100.*\b37\b'
        reply: Many things.
