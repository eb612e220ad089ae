name: The error of a delegation names each parameter that needs a value and has none
basis: {policy: "docs/gateway/recipes.md"}
requires: [delegate]
files:
  .goose/recipes/pack.yaml: |
    description: Drafts a packing list
    parameters:
      - {key: town, requirement: required}
      - {key: season, requirement: user_prompt}
      - {key: nights}
      - {key: traveller}
      - {key: extra, requirement: optional}
    prompt: Pack for {{ traveller }}.
steps:
  - plan: {question: Use a source}
    llm:
      - reply: {call: delegate, with: {source: pack, parameters: {traveller: Ana, town: null}}}
      - expect:
          tool_result: {contains: [town, season, nights], lacks: [extra, Pack for Ana]}
        reply: Done.
    frames:
      task.finished: [{state: failed}]
