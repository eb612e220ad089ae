name: Connections that are refused or cut put nothing in the prompt or the stream
basis: {policy: "A failure must not read as an empty catalog"}
requires: [catalogs]
services:
  status:
    kind: catalog
    skills: [{name: from-status}]
    automations: [{id: from-status}]
    faults: {skills: 503, automations: 503}
  reset:
    kind: catalog
    skills: [{name: from-reset}]
    automations: [{id: from-reset}]
    faults: {skills: reset, automations: reset}
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs:
    - {url: "${services.status.url}"}
    - {url: "${services.reset.url}"}
files:
  agents/planner.md: |
    ---
    name: planner
    model: openrouter/assay/mock
    steps: 10
    ---
    You plan.
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          system: {lacks: [available_skills, utomation]}
        reply: Nothing.
    requests:
      reset: {includes: [{operation: skills}, {operation: automations}]}
    never: [task.started]
    answer: Nothing.
