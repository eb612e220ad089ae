name: With sources on, playbooks alone bring the load tool
basis: {policy: "An operator can ask for the tools"}
requires: [sources]
config:
  sources: {mode: "on"}
files:
  recipes/fares.md: |
    ---
    description: Works out a fare
    ---
    Children pay half.
steps:
  - plan: {question: Use a source}
    llm:
      - expect:
          tools: {includes: [load]}
        reply: {call: load, with: {source: fares}}
      - expect:
          tool_result: {contains: Children pay half.}
        reply: Done.
