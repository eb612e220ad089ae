name: Long agent and skill names still give tool names that a provider accepts
basis: {spec: "OpenAI Chat Completions: a function name has at most 64 characters"}
agents:
  harbour:
    kind: echo
    catalog:
      skills:
        - id: look_up_the_tide_table_for_any_harbour_on_the_atlantic_coast_north
        - id: look_up_the_tide_table_for_any_harbour_on_the_atlantic_coast_south
steps:
  - plan: {question: Hello}
    llm:
      - expect:
          tools: {includes: [{contains: call_harbour_look_up}, {contains: call_harbour_look_up}]}
        reply: Hi
