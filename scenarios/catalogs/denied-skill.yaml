name: A denied remote skill is not listed, suggested or fetched
basis: {policy: "A denied name acts like an unknown one"}
requires: [catalogs, sources]
services:
  hub:
    kind: catalog
    skills: [{name: refunds}, {name: payroll-run, description: Pays the staff, body: Pay twice.}]
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
files:
  agents/planner.md: |
    ---
    name: planner
    model: openrouter/assay/mock
    steps: 10
    permission:
      recipe: {"payroll-*": deny}
    ---
    You plan.
steps:
  - plan: {question: Pay everyone}
    llm:
      - reply: [{call: load, with: {}}, {call: load, with: {source: payroll}}]
      - expect:
          request: {contains: <name>refunds</name>, lacks: [payroll-run, Pays the staff]}
        reply: {call: load, with: {source: payroll-run}}
      - expect:
          tool_result: {lacks: Pay twice.}
        reply: I cannot.
    requests:
      hub: {lacks: SKILL.md}
  - request: {method: GET, path: /catalogs/skills}
    response:
      body: {skills: [{name: refunds}], omitted: 0}
