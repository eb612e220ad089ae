name: The LLM is told how many automations were left out, a bad entry among them
basis: {policy: "A part of the list must not pass for all of it"}
requires: [catalogs]
services:
  hub:
    kind: catalog
    automations: [{id: auto-1}, {id: 7, name: Bad id}, {id: auto-3}]
    omitted: 40
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          system:
            contains: [<id>auto-1</id>, <id>auto-3</id>]
            lacks: Bad id
            matches: '(?s)</available_automations>(?=.*\b41\b)(?=.*\b43\b)'
        reply: Many things.
