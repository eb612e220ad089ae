name: A recipe is shown as written until its parameters have values
basis: {policy: "A source is disclosed a tier at a time"}
requires: [sources]
files:
  .goose/recipes/postcard.yaml: |
    description: Drafts a postcard
    parameters:
      - {key: town, input_type: string, requirement: required, description: Where from}
    prompt: Write three lines about {{ town }}.
steps:
  - plan: {question: Use a source}
    llm:
      - reply: {call: load, with: {source: postcard}}
      - expect:
          tool_result: {contains: ["about {{ town }}.", "- town (string, required): Where from"]}
        reply: {call: load, with: {source: postcard, parameters: {town: Bergen}}}
      - expect:
          tool_result: {contains: Write three lines about Bergen.}
        reply: Done.
