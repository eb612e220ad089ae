name: A loaded body stays in the conversation, once, through later steps
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, The core idea"}
files:
  recipes/tides.md: |
    ---
    name: tides
    description: Reads a tide table
    ---
    High water is at noon.
agents:
  echo: {kind: echo}
steps:
  - plan: {question: When is high water}
    llm:
      - reply: {call: load_recipe, with: {name: tides}}
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect:
          request:
            contains: [High water is at noon., "echo: hello"]
            matches: '(?s)\A(?!.*High water is at noon.*High water is at noon)'
        reply: At noon.
