name: With sources off, a skill on disk changes nothing
basis: {policy: "An operator can keep to Bindu's behaviour"}
requires: [sources]
config:
  sources: {mode: "off"}
files:
  recipes/fares.md: |
    ---
    description: Works out a fare
    ---
    Children pay half.
  .goose/skills/tides/SKILL.md: |
    ---
    description: Reads a tide table
    ---
    High water is at noon.
steps:
  - plan: {question: /fares and /tides}
    llm:
      - expect:
          tools: [load_recipe]
          request: {contains: Works out a fare, lacks: [available_sources, invoked_sources, Children pay, tide table]}
        reply: Done.
    never: [task.started]
