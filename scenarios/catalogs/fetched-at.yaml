name: The automations are dated by the server's clock, and have no runs that it did not give
basis: {policy: "The LLM must know how old the list is"}
requires: [catalogs]
services:
  hub: {kind: catalog, fetched_at: 1000000000123, automations: [{id: auto-1}]}
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          system:
            contains: ["2001-09-09T01:46:40.123Z", <id>auto-1</id>]
            lacks: [<next-run>, <last-run>]
        reply: One thing.
