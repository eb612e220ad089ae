name: The config file's instructions join the system prompt, in order
basis: {documented: "Bindu's config schema, instructions"}
config: {instructions: [Answer in French., Never guess a tide.]}
steps:
  - plan: {question: Hello}
    llm:
      - expect: {system: {matches: "(?s)Answer in French.*Never guess a tide"}}
        reply: Bonjour
