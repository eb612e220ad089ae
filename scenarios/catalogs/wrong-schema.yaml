name: An index of another schema, or with no list, is unusable
basis: {policy: "Another format may mean something else by the same fields"}
requires: [catalogs]
services:
  hub:
    kind: catalog
    resources:
      skill://index.json:
        $schema: urn:another
        skills: [{name: refunds, type: skill-md, description: Refunds, url: "skill://refunds"}]
      automation://index.json: {fetchedAt: 1000000000000, total: 0, omitted: 0}
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          system: {lacks: [available_skills, utomation]}
        reply: Nothing.
    requests:
      hub: {includes: [{operation: skills}, {operation: automations}]}
