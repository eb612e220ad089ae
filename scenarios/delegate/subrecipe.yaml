name: A subrecipe runs only once its parent is active, with the values that the parent fixes
basis: {policy: "docs/gateway/recipes.md"}
requires: [delegate]
files:
  .goose/recipes/refit.yaml: |
    description: Plans a refit
    instructions: Measure each sail.
    sub_recipes:
      - {name: measure, path: parts/measure.yaml, values: {unit: metres}}
  .goose/recipes/parts/measure.yaml: |
    description: Measures one sail
    parameters:
      - {key: sail, input_type: string, requirement: required, description: Which one}
      - {key: unit, input_type: string, requirement: required, description: Of length}
    prompt: Measure the {{ sail }} in {{ unit }}.
steps:
  - plan: {question: Go}
    llm:
      - reply: [{call: delegate, id: early, with: {source: measure, parameters: {sail: jib, unit: feet}}}]
      - reply: {call: load, with: {source: refit}}
      - reply: {call: delegate, with: {source: measure, parameters: {sail: jib, unit: feet}}}
      - expect: {user: Measure the jib in metres.}
        reply: Six.
      - reply: Done.
    events:
      - task.finished: {task_id: early, state: failed}
  - plan: {question: Delegate the parent}
    llm:
      - reply: {call: delegate, with: {source: refit}}
      - reply: {call: load, with: {source: measure, parameters: {sail: main}}}
      - expect: {tool_result: {contains: Measure the main in metres.}}
        reply: Nine.
      - reply: [{call: load, id: outside, with: {source: measure}}]
      - reply: Done.
    events:
      - task.finished: {task_id: outside, state: failed}
