name: A session that is lost twice is given up
basis: {policy: "Starting again must not loop"}
requires: [catalogs]
services:
  hub:
    kind: catalog
    faults: {skills: [lost-session, lost-session, ok], automations: 500}
    skills: [{name: refunds, description: How to refund an order}]
    automations: [{id: auto-1, name: Morning digest}]
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          system: {lacks: [refunds, auto-1]}
        reply: Nothing.
    requests:
      hub: {includes: [{operation: skills}, {operation: skills}]}
