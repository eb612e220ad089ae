name: A trigger in the question loads nothing, and a recipe is listed and loads without one
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, Frontmatter reference: triggers are not enforced"}
files:
  recipes/tides.md: "---\nname: tides\ndescription: Reads a tide table\ntriggers: [harbour, ebb]\n---\nHigh water is at noon.\n"
  recipes/knots.md: "---\nname: knots\ndescription: Ties a bowline\ntriggers: [rope]\n---\nMake a small loop first.\n"
steps:
  - plan: {question: Tell me the tides and the ebb in this harbour}
    llm:
      - expect:
          system: {contains: [Reads a tide table, Ties a bowline]}
          request: {lacks: High water is at noon.}
        reply: {call: load_recipe, with: {name: knots}}
      - expect: {tool_result: {contains: Make a small loop first.}}
        reply: Done.
    frames:
      task.started: {count: 1}
