name: A subrecipe is known from when its parent is loaded until the plan ends
basis: {policy: "A source is disclosed a tier at a time"}
requires: [sources]
files:
  .goose/recipes/trip.yaml: |
    description: Adds up a trip
    instructions: Price each leg.
    sub_recipes:
      - {name: quote, path: parts/quote.yaml, values: {currency: EUR}}
  .goose/recipes/parts/quote.yaml: |
    description: Prices one leg
    parameters:
      - {key: currency, input_type: string, requirement: required, description: Its code}
    prompt: Price it in {{ currency }}.
steps:
  - plan: {question: Use a source}
    llm:
      - reply: {call: load, with: {source: quote}}
      - expect:
          request: {lacks: [Prices one leg, Price it in]}
        reply: {call: load, with: {source: trip}}
      - expect:
          tool_result: {contains: "- quote: Prices one leg", lacks: Price it in}
        reply: {call: load, with: {source: quote, parameters: {currency: USD}}}
      - expect:
          tool_result: {contains: Price it in EUR.}
        reply: Done.
    frames:
      task.finished: [{state: failed}, {state: completed}, {state: completed}]
  - plan: {question: Use a source}
    llm:
      - reply: {call: load, with: {source: quote}}
      - expect:
          request: {lacks: Price it in}
        reply: Done.
    frames:
      task.finished: [{state: failed}]
