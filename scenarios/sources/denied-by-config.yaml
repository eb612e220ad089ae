name: The config file's rules hold for a subrecipe, by the name of its file too
basis: {policy: "A denied name is an unknown one"}
requires: [sources]
config:
  permission: {recipe: {"staff-*": deny}}
files:
  .goose/recipes/trip.yaml: |
    description: Adds up a trip
    instructions: Price each leg.
    sub_recipes:
      - {name: quote, path: parts/staff-rates.yaml}
  .goose/recipes/parts/staff-rates.yaml: |
    description: PRIVATE description
    prompt: PRIVATE body.
steps:
  - plan: {question: Use a source}
    llm:
      - reply: {call: load, with: {source: trip}}
      - expect:
          tool_result: {contains: Price each leg., lacks: quote}
        reply: {call: load, with: {source: quote}}
      - expect:
          request: {lacks: PRIVATE}
        reply: Done.
    frames:
      task.finished: [{state: completed}, {state: failed}]
