name: A long description is listed whole, with its punctuation
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4: the description is what the planner reads"}
files:
  recipes/tides.md: |
    ---
    name: tides
    description: Reads a tide table — heights, hours and `state: slack` (C#5, 50% off). Load it when the user asks when to sail, when to wade, when to dig for clams or when a harbour dries, and also when the user only names a harbour and a day, since that is nearly always a question about the tide --- and never about São Brás.
    tags: [coastal, lunar]
    triggers: [high water, low water]
    ---
    High water is at noon.
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          system:
            contains: >-
              Reads a tide table — heights, hours and `state: slack` (C#5, 50% off). Load it when the user asks when
              to sail, when to wade, when to dig for clams or when a harbour dries, and also when the user only names
              a harbour and a day, since that is nearly always a question about the tide --- and never about São Brás.
          request: {lacks: High water is at noon.}
        reply: This much.
