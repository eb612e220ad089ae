name: A recipe is rendered for the child, and a value stays as it was given
basis: {policy: "docs/gateway/recipes.md"}
requires: [delegate]
files:
  .goose/recipes/label.yaml: |
    description: Letters a crate
    parameters:
      - {key: goods, input_type: string, requirement: required, description: What is inside}
    instructions: You letter crates.
    prompt: "Letter this: {{ goods }}"
steps:
  - plan: {question: Go}
    llm:
      - reply: {call: delegate, with: {source: label}}
      - expect: {tool_result: {contains: goods}}
        reply:
          call: delegate
          with: {source: label, parameters: {goods: "Figs: \"dry\"\n- {{ goods }}"}, instructions: In red.}
      - expect:
          system: {contains: You letter crates., lacks: Figs}
          user: "Letter this: Figs: \"dry\"\n- {{ goods }}\n\nIn red."
        reply: Lettered.
      - reply: Done.
