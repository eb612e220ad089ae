name: A recipe still loads after a pause
basis: {policy: "docs/pauses.md"}
requires: [pause]
files:
  recipes/paying.md: |
    ---
    description: What to say when an agent wants payment
    ---
    Quote the price and the link.
agents:
  shop: {kind: payment, form: state}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: {call: load_recipe, with: {name: paying}}
      - expect: {tool_result: {contains: Quote the price and the link.}}
        reply: Please pay first.
