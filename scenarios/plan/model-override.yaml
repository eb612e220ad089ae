name: Setting only the model in the config file keeps the planner's prompt and steps
basis: {documented: "Bindu's .env.example gives this as the way to change the model"}
tags: [D14]
config: {agent: {planner: {model: openrouter/acme/other}}}
files:
  agents/planner.md: |
    ---
    model: openrouter/acme/planner-1
    steps: 4
    ---
    Plan like a harbour master.
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    llm:
      - expect:
          body: {model: acme/other}
          system: {contains: Plan like a harbour master.}
        reply: {call: call_echo_say, with: {input: hello}}
      - reply: Done.
