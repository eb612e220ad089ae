name: The client sees a load as a task of the agent load_recipe
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, Watching it load"}
files:
  recipes/tides.md: |
    ---
    name: tides
    description: Reads a tide table
    ---
    High water is at noon.
steps:
  - plan: {question: Use a recipe}
    llm:
      - reply: {call: load_recipe, with: {name: tides}}
      - expect:
          tool_result: {contains: High water is at noon.}
        reply: Done.
    frames:
      task.started: [{agent: load_recipe, skill: "", input: {equals: {name: tides}}}]
      task.artifact:
        - {agent: load_recipe, content: {contains: [<recipe_content, High water is at noon.]}, signatures: {absent: true}}
      task.finished:
        - {agent: load_recipe, agent_did: null, agent_did_source: null, state: completed, signatures: {absent: true}}
    answer: Done.
