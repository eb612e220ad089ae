name: A boolean parameter that is false fails a condition
basis: {policy: "docs/gateway/recipes.md"}
requires: [sources]
files:
  .goose/recipes/pack.yaml: |
    description: Drafts a packing list
    parameters:
      - {key: cold, input_type: boolean, requirement: required, description: Is it cold}
    prompt: |
      Pack a {% if cold %}coat{% else %}hat{% endif %}.
steps:
  - plan: {question: Use a source}
    llm:
      - reply:
          - {call: load, with: {source: pack, parameters: {cold: true}}}
          - {call: load, with: {source: pack, parameters: {cold: false}}}
      - expect: {tool_results: [{contains: Pack a coat.}, {contains: Pack a hat.}]}
        reply: Done.
