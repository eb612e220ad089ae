name: An optional parameter with no value and no default is empty
basis: {policy: "docs/gateway/recipes.md"}
requires: [sources]
files:
  .goose/recipes/pack.yaml: |
    description: Drafts a packing list
    parameters:
      - {key: extra, input_type: string, requirement: optional, description: What else}
    prompt: |
      Pack a hat{% if extra %} and {{ extra }}{% endif %}.
steps:
  - plan: {question: Use a source}
    llm:
      - reply: {call: load, with: {source: pack}}
      - expect: {tool_result: {contains: Pack a hat.}}
        reply: Done.
