name: Only the first branch of a template whose condition holds is kept
basis: {policy: "docs/gateway/recipes.md"}
requires: [sources]
files:
  .goose/recipes/pack.yaml: |
    description: Drafts a packing list
    parameters:
      - {key: season, input_type: string, requirement: required, description: When}
    prompt: |
      Pack {% if season == "winter" %}a coat{% elif season != "summer" %}a cape{% else %}a hat{% endif %}.
steps:
  - plan: {question: Use a source}
    llm:
      - reply:
          - {call: load, with: {source: pack, parameters: {season: winter}}}
          - {call: load, with: {source: pack, parameters: {season: spring}}}
          - {call: load, with: {source: pack, parameters: {season: summer}}}
      - expect:
          tool_results: [{contains: Pack a coat.}, {contains: Pack a cape.}, {contains: Pack a hat.}]
        reply: Done.
