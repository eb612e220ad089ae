name: A child sees none of its parent's history, summary or question
basis: {policy: "docs/gateway/recipes.md"}
requires: [delegate]
config: {sources: {mode: "on"}}
steps:
  - plan:
      question: Is the harbour open
      prior_summary: The user owns a ketch
      history: [{role: user, parts: [{type: text, text: My berth is 14}]}]
    llm:
      - expect: {request: {contains: [harbour, ketch, berth]}}
        reply: {call: delegate, with: {instructions: Count the buoys}}
      - expect:
          request: {lacks: [harbour, ketch, berth]}
          messages: [{role: user, text: Count the buoys}]
        reply: Nine buoys.
      - expect: {tool_result: {contains: Nine buoys.}}
        reply: Done.
    answer: Done.
