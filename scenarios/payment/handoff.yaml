name: After a demand the planner can load its recipe and hand over to the user, and the plan ends normally
basis: {documented: "Bindu's payment-required-flow recipe"}
files:
  recipes/paying.md: |
    ---
    name: paying
    description: What to say when an agent wants payment
    ---
    Quote the price and the link.
agents:
  shop: {kind: payment, form: state, prompt: Pay at the till, prompt_in: artifact}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}, usage: {prompt: 100, completion: 10}}
      - expect:
          system: {contains: What to say when an agent wants payment}
          tools: {includes: [load_recipe]}
        reply: {call: load_recipe, with: {name: paying}, usage: {prompt: 200, completion: 20}}
      - expect:
          tool_result: {contains: Quote the price and the link.}
          messages: {contains: [Get the report, Pay at the till]}
        reply: {text: Please pay first., usage: {prompt: 400, completion: 40}}
    answer: {contains: Please pay first.}
    events:
      - final: {stop_reason: stop, usage: {inputTokens: 700, outputTokens: 70}}
    received: {shop: {count: 1}}
