name: A parent gets its child's last text, and none of its work
basis: {policy: "docs/gateway/recipes.md"}
requires: [delegate]
config: {sources: {mode: "on"}}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Go}
    llm:
      - reply: {call: delegate, with: {instructions: Ask echo}}
      - reply: {call: call_echo_say, with: {input: scratchwork}}
      - expect: {tool_result: {contains: scratchwork}}
        reply: All is well.
      - expect:
          request: {lacks: scratchwork}
          tool_result: |-
            <delegate_result source="(ad-hoc)" status="completed" turns="2" agents="echo">
            All is well.
            </delegate_result>
        reply: Done.
