name: Connections that fail, each in its own way, put nothing in the prompt or the stream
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
  catalogs:
    - {url: "${services.status.url}"}
    - {url: "${services.reset.url}"}
    - {url: "${services.garbage.url}"}
    - {url: "${services.error.url}"}
    - {url: "${services.wrong-shape.url}"}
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
