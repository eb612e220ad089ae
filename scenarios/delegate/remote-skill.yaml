name: A remote skill reaches a child as remote content, never in its system prompt
basis: {policy: "docs/gateway/recipes.md"}
requires: [delegate, catalogs]
services:
  shelf:
    kind: catalog
    skills:
      - {name: refunds, description: How to refund, body: Ask for the order number.}
      - {name: hollow, description: Has no body, url: "skill://nowhere/SKILL.md"}
config: {catalogs: [{url: "${services.shelf.url}"}]}
steps:
  - plan: {question: Go}
    llm:
      - reply: {call: delegate, with: {source: refunds, instructions: Refund the boots.}}
      - expect:
          system: {lacks: Ask for the order number.}
          user:
            matches: "(?s)^<remote_content .*Ask for the order number.*</remote_content>\n\nRefund the boots.$"
        reply: Refunded.
      - reply: {call: delegate, with: {source: hollow}}
      - reply: Done.
    frames: {task.finished: [{state: completed}, {state: failed}]}
