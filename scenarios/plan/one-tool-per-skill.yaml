name: Each skill is a tool whose description holds the caller's words, tags and modes
basis: {documented: "openapi.yaml, SkillRequest"}
agents:
  port:
    kind: echo
    catalog:
      skills:
        - {id: tides, description: Gives the tide table, tags: [nautical], outputModes: [text/csv]}
        - {id: berths}
steps:
  - plan: {question: Hello}
    llm:
      - expect:
          tool:
            call_port_tides:
              description: {contains: [Gives the tide table, nautical, text/csv]}
            call_port_berths:
              parameters: {properties: {input: {type: string}}, required: [input]}
        reply: Hi
