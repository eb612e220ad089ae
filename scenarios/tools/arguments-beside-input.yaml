name: Arguments beside one named input all reach the agent
basis: {documented: "openapi.yaml, SkillRequest.inputSchema"}
agents:
  echo:
    kind: echo
    catalog:
      skills:
        - id: say
          inputSchema:
            type: object
            properties: {input: {type: string}, language: {type: string}}
            required: [input, language]
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {call: call_echo_say, with: {input: hello, language: Portuguese}}
      - reply: Done.
    received:
      echo: [{text: {contains: [hello, Portuguese]}}]
