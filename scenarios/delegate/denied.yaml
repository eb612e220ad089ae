name: A name that either permission denies starts no child
basis: {policy: "docs/gateway/recipes.md"}
requires: [delegate]
files:
  agents/planner.md: |
    ---
    model: openrouter/assay/mock
    permission:
      recipe: {payroll: deny}
      delegate: {"*": deny, guide: allow}
    ---
    You plan.
  .claude/agents/payroll.md: "---\ndescription: Pays wages\n---\nThe safe is in the loft.\n"
  .claude/agents/clerk.md: "---\ndescription: Files papers\n---\nYou file papers.\n"
  .claude/agents/guide.md: "---\ndescription: Plans a walk\n---\nYou plan walks.\n"
steps:
  - plan: {question: Go}
    llm:
      - reply:
          - {call: delegate, with: {source: payroll}}
          - {call: delegate, with: {source: clerk}}
          - {call: delegate, with: {instructions: Think}}
      - expect: {tool_results: {count: 3}, request: {lacks: [in the loft, Pays wages]}}
        reply: {call: delegate, with: {source: guide}}
      - expect: {system: {contains: You plan walks.}}
        reply: Planned.
      - reply: Done.
    frames:
      task.finished: [{state: failed}, {state: failed}, {state: failed}, {state: completed}]
