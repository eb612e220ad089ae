name: After compaction the planner has its prompt and recipes, then the marked summary, the kept turns and the question
basis: {documented: "openapi.yaml, PlanRequest.prior_summary and history"}
files:
  recipes/tides.md: "---\nname: tides\ndescription: Reads a tide table\n---\nHigh water is at noon.\n"
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 10, chars_each: 52000}
    llm:
      - expect: {request: {lacks: High water is at noon.}}
        reply: A trip.
      - expect:
          system: {contains: [Answer the question, Reads a tide table]}
          tools: {includes: [load_recipe]}
          messages:
            any_of:
              - - &summary {role: user, text: {matches: '\A\[Prior session context, compacted\]\s+A trip\.\s*\z'}}
                - &7 {role: user, text: {matches: '\Aturn-7 x{51993}\z'}}
                - &8 {role: assistant, text: {matches: '\Aturn-8 x{51993}\z'}}
                - &9 {role: user, text: {matches: '\Aturn-9 x{51993}\z'}}
                - &10 {role: assistant, text: {matches: '\Aturn-10 x{51992}\z'}}
                - &question {role: user, text: "Where were we?"}
              - [*summary, &user {role: user}, &answer {role: assistant}, *7, *8, *9, *10, *question]
              - [*summary, *user, *answer, *user, *answer, *7, *8, *9, *10, *question]
        reply: Here.
