name: An agent that the planner's file denies is not offered, and cannot be called by name
basis: {policy: "A rule that is accepted must take effect"}
requires: [hardening]
files:
  agents/planner.md: |
    ---
    model: openrouter/test/planner
    steps: 5
    permission:
      agent_call:
        "*": deny
        "pub-*": allow
    ---
    Plan.
agents:
  vault: {kind: echo}
  pub-echo: {kind: echo}
steps:
  - plan: {question: Ask both}
    llm:
      - expect: {tools: {contains: call_pub_echo_say}, request: {lacks: vault}}
        reply:
          - {call: call_vault_say, with: {input: open}}
          - {call: call_pub_echo_say, with: {input: hello}}
      - reply: Done.
    frames:
      task.finished: {includes: [{state: failed}, {agent: pub-echo, state: completed}]}
    received: {vault: [], pub-echo: {count: 1}}
