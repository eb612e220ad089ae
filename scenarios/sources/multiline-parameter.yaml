name: A parameter's value is inserted as it is, and never read as YAML or a template
basis: {policy: "Text in a prompt stays text"}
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
      - reply: {call: load, with: {source: postcard, parameters: {town: "A: \"b\"\n- c\n{{ town }}"}}}
      - expect:
          tool_result: {contains: "about A: \"b\"\n- c\n{{ town }}."}
        reply: Done.
