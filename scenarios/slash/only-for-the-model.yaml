name: A skill that is not user-invocable has no slash name, and still loads
basis: {policy: "A skill's author chooses who may invoke it"}
requires: [sources, slash]
files:
  .goose/skills/tides/SKILL.md: |
    ---
    description: Reads a tide table
    user-invocable: false
    ---
    High water is at noon.
steps:
  - plan: {question: /tides}
    llm:
      - expect:
          request: {lacks: High water}
        reply: {call: load, with: {source: tides}}
      - expect:
          tool_result: {contains: High water}
        reply: Done.
