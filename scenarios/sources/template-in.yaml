name: A template's in looks for its left side in its right
basis: {policy: "docs/gateway/recipes.md"}
requires: [sources]
files:
  .goose/recipes/pack.yaml: |
    description: Drafts a packing list
    parameters:
      - {key: season, input_type: string, requirement: required, description: When}
    prompt: |
      Pack a {% if "winter" in season %}coat{% else %}hat{% endif %}.
steps:
  - plan: {question: Use a source}
    llm:
      - reply:
          - {call: load, with: {source: pack, parameters: {season: late winter}}}
          - {call: load, with: {source: pack, parameters: {season: win}}}
      - expect: {tool_results: [{contains: Pack a coat.}, {contains: Pack a hat.}]}
        reply: Done.
