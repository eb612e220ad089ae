name: An agent must pass the rules of both the planner's file and the config file
basis: {policy: "A rule that is accepted must take effect"}
requires: [hardening]
files:
  agents/planner.md: |
    ---
    model: openrouter/test/planner
    permission:
      agent_call: {one: deny, two: allow}
    ---
    Plan.
config:
  permission: {agent_call: {one: allow, two: deny}}
agents:
  one: {kind: echo}
  two: {kind: echo}
  three: {kind: echo}
steps:
  - plan: {question: "Who is there?"}
    llm:
      - expect: {tools: {contains: call_three_say, lacks: [call_one_say, call_two_say]}}
        reply: Only three.
