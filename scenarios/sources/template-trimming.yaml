name: A dash in a template's tag trims the white space on its own side
basis: {policy: "docs/gateway/recipes.md"}
requires: [sources]
files:
  .goose/recipes/pack.yaml: |
    description: Drafts a packing list
    parameters:
      - {key: season, input_type: string, requirement: required, description: When}
    prompt: |
      Pack ( {%- if season %} a coat {% endif -%} ) for ( {{- season -}} ).
steps:
  - plan: {question: Use a source}
    llm:
      - reply: {call: load, with: {source: pack, parameters: {season: winter}}}
      - expect: {tool_result: {contains: Pack ( a coat ) for (winter).}}
        reply: Done.
