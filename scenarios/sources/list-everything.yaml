name: A load with no source lists every kind under its heading, without bodies
basis: {policy: "A source is disclosed a tier at a time"}
requires: [sources]
files:
  .goose/skills/tides/SKILL.md: |
    ---
    description: Reads a tide table
    ---
    High water is at noon.
  .goose/skills/knots/SKILL.md: |
    ---
    description: Ties a bowline
    ---
    Make a small loop first.
  .goose/recipes/postcard.yaml: |
    description: Drafts a postcard
    parameters:
      - {key: town, input_type: string, requirement: required, description: Where from}
    prompt: Write three lines about {{ town }}.
  .claude/agents/editor.md: |
    ---
    description: Checks spelling
    ---
    You mend spelling only.
  recipes/fares.md: |
    ---
    description: Works out a fare
    ---
    Children pay half.
steps:
  - plan: {question: Use a source}
    llm:
      - reply: {call: load, with: {}}
      - expect:
          tool_result:
            contains:
              - "Recipes:\n• fares - Works out a fare\n• postcard - Drafts a postcard"
              - "Skills:\n• knots - Ties a bowline\n• tides - Reads a tide table"
              - "Agents:\n• editor - Checks spelling"
            lacks: ["Subrecipes:", High water, Children pay, three lines, You mend]
        reply: Done.
