name: A client can neither upload a recipe nor list them
basis: {documented: "openapi.yaml, Recipes (internal)"}
files:
  recipes/tides.md: "---\nname: tides\ndescription: Reads a tide table\n---\nHigh water is at noon.\n"
steps:
  - request:
      body:
        question: What can you do
        recipes: [{name: knots, description: Ties a bowline, content: Make a small loop first.}]
    llm:
      - expect: {request: {lacks: [Ties a bowline, Make a small loop first.]}}
        reply: This much.
    response: &hidden {body: {lacks: [Reads a tide table, High water is at noon.]}}
  - request: {method: GET, path: /health}
    response: *hidden
