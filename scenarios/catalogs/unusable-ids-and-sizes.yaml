name: Replies with the wrong id, or over the limit, put nothing in the prompt or the stream
basis: {policy: "A failure must not read as an empty catalog"}
requires: [catalogs]
services:
  wrong-id:
    kind: catalog
    skills: [{name: from-wrong-id}]
    automations: [{id: from-wrong-id}]
    faults: {skills: wrong-id, automations: wrong-id}
  oversize:
    kind: catalog
    skills: [{name: from-oversize}]
    automations: [{id: from-oversize}]
    faults: {skills: oversize, automations: oversize}
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs:
    - {url: "${services.wrong-id.url}"}
    - {url: "${services.oversize.url}"}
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
      oversize: {includes: [{operation: skills}, {operation: automations}]}
    never: [task.started]
    answer: Nothing.
