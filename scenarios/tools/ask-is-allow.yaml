name: The rule agent_call ask lets a call through, since there is nobody to ask
basis: {policy: "Bindu's stock planner has this rule, and calls agents"}
files:
  agents/planner.md: |
    ---
    model: openrouter/test/planner
    steps: 5
    permission:
      agent_call: ask
    ---
    Plan.
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - reply: Done.
    received:
      echo: [{text: hello}]
