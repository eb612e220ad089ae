name: With only playbooks there is no new tool, prompt text or frame
basis: {policy: "A set-up made for Bindu's gateway behaves as it did"}
requires: [sources]
files:
  recipes/fares.md: |
    ---
    description: Works out a fare
    ---
    Children pay half.
steps:
  - plan: {question: /fares for two}
    llm:
      - expect:
          tools: [load_recipe]
          request: {contains: Works out a fare, lacks: [available_sources, invoked_sources, Children pay]}
        reply: Done.
    never: [task.started]
