name: A load reaches the client as a task with no agent behind it
basis: {policy: "A local tool is reported as Bindu reports load_recipe"}
requires: [sources]
files:
  .goose/skills/tides/SKILL.md: |
    ---
    description: Reads a tide table
    ---
    High water is at noon.
steps:
  - plan: {question: Use a source}
    llm:
      - reply: {call: load, with: {source: tides}}
      - reply: Done.
    events:
      - task.started: {agent: load, skill: "", agent_did: null, input: {source: tides}}
      - task.artifact: {title: "Loaded skill: tides", content: {contains: High water is at noon.}}
      - task.finished: {agent: load, state: completed, signatures: {absent: true}}
