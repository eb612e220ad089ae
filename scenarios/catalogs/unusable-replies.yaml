name: Replies that are garbage, an error or of the wrong shape put nothing in the prompt or the stream
basis: {policy: "A failure must not read as an empty catalog"}
requires: [catalogs]
services:
  garbage:
    kind: catalog
    skills: [{name: from-garbage}]
    automations: [{id: from-garbage}]
    faults: {skills: garbage, automations: garbage}
  error:
    kind: catalog
    skills: [{name: from-error}]
    automations: [{id: from-error}]
    faults: {skills: error, automations: error}
  wrong-shape:
    kind: catalog
    skills: [{name: from-wrong-shape}]
    automations: [{id: from-wrong-shape}]
    faults: {skills: wrong-shape, automations: wrong-shape}
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs:
    - {url: "${services.garbage.url}"}
    - {url: "${services.error.url}"}
    - {url: "${services.wrong-shape.url}"}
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
      wrong-shape: {includes: [{operation: skills}, {operation: automations}]}
    never: [task.started]
    answer: Nothing.
