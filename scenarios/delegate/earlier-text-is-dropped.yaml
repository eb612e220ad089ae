name: What a child says before its last step is no part of its report
basis: {policy: "docs/gateway/recipes.md"}
requires: [delegate]
config: {sources: {mode: "on"}}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Go}
    llm:
      - reply: {call: delegate, with: {instructions: Ask echo}}
      - reply: {text: Let me ask first., call: call_echo_say, with: {input: hello}}
      - reply: All is well.
      - expect: {tool_result: {contains: All is well., lacks: Let me ask first.}}
        reply: Done.
