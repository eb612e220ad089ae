name: A select parameter takes only one of its options
basis: {policy: "docs/gateway/recipes.md"}
requires: [sources]
files:
  .goose/recipes/pack.yaml: |
    description: Drafts a packing list
    parameters:
      - {key: season, input_type: select, options: [summer, winter], requirement: required, description: When}
    prompt: |
      Pack for {{ season }}.
steps:
  - plan: {question: Use a source}
    llm:
      - reply:
          - {call: load, with: {source: pack, parameters: {season: monsoon}}}
          - {call: load, with: {source: pack, parameters: {season: winter}}}
      - expect:
          tool_results:
            - {contains: [season, summer, winter], lacks: Pack for}
            - {contains: Pack for winter.}
        reply: Done.
