name: A subrecipe's path is rendered with its parent's defaults, and its values with the parent's values
basis: {policy: "docs/gateway/recipes.md"}
requires: [sources]
files:
  .goose/recipes/trip.yaml: |
    description: Adds up a trip
    parameters: [{key: mode, default: ferry}]
    instructions: Price each leg.
    sub_recipes:
      - {name: quote, path: "{{ recipe_dir }}/parts/{{ mode }}.yaml", values: {leg: "the {{ mode }} leg"}}
  .goose/recipes/parts/ferry.yaml: |
    description: Prices one leg
    parameters: [{key: leg}]
    prompt: Price {{ leg }}.
steps:
  - plan: {question: Use a source}
    llm:
      - reply: {call: load, with: {source: trip, parameters: {mode: train}}}
      - reply: {call: load, with: {source: quote}}
      - expect: {tool_result: {contains: Price the train leg.}}
        reply: Done.
