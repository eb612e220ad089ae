name: A skill with no description shows its title, and absent fields are left out
basis: {policy: "An empty tag tells the LLM nothing"}
requires: [catalogs]
services:
  hub:
    kind: catalog
    skills:
      - {name: refunds, title: Refund desk, description: "", capability: null}
      - {name: tides, title: tides, description: Reads a tide table, capability: null}
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          system:
            contains: [<description>Refund desk</description>, <name>tides</name>]
            lacks: [<title>tides</title>, <capability>, <marketplace>, <plugin>]
        reply: Two things.
