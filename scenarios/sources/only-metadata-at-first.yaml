name: The LLM starts with each source's name, kind and description, and no more
basis: {policy: "A source is disclosed a tier at a time"}
requires: [sources]
files:
  .goose/skills/tides/SKILL.md: |
    ---
    description: Reads a tide table
    ---
    High water is at noon.
  .goose/skills/tides/ports/dover.md: |
    Dover runs an hour late.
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
steps:
  - plan: {question: Use a source}
    llm:
      - expect:
          system:
            matches: '(?s)<available_sources>.*<name>postcard</name>\s*<kind>recipe</kind>.*<name>tides</name>\s*<kind>skill</kind>\s*<description>Reads a tide table</description>.*<name>editor</name>\s*<kind>agent</kind>.*</available_sources>'
          request: {lacks: [High water, dover.md, Dover runs, three lines, You mend]}
          tools: {includes: [load, load_recipe]}
        reply: Done.
