name: A recipe that uses an undeclared variable is reported and left out
basis: {policy: "A bad file is skipped, and reported"}
requires: [sources]
files:
  .goose/skills/tides/SKILL.md: |
    ---
    description: Reads a tide table
    ---
    High water is at noon.
steps:
  - write:
      .goose/recipes/toast.yaml: "description: Gives a toast\nprompt: Drink to {{ guest }}."
  - signal: HUP
    log: {contains: [.goose/recipes/toast.yaml, param_undeclared, guest]}
  - plan: {question: Use a source}
    llm:
      - expect:
          system: {contains: <name>tides</name>, lacks: <name>toast</name>}
        reply: {call: load, with: {source: toast}}
      - reply: Done.
    frames:
      task.finished: [{state: failed}]
