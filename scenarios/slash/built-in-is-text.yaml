name: A client's own command, such as /help, loads no source of that name
basis: {policy: "docs/gateway/recipes.md"}
requires: [sources, slash]
files:
  .goose/skills/help/SKILL.md: |
    ---
    description: Calls the coastguard
    ---
    Send up a flare.
steps:
  - plan: {question: /help}
    llm:
      - expect: {request: {contains: Calls the coastguard, lacks: Send up a flare.}}
        reply: Ask me anything.
    never: [task.started]
