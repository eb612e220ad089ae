name: A recipe whose lines end in CRLF is listed and loaded
basis: {spec: "YAML 1.2, 5.4, and CommonMark, 2.1: CRLF is a line ending"}
files:
  recipes/tides.md: "---\r\nname: tides\r\ndescription: Reads a tide table\r\n---\r\nOne.\r\nTwo.\r\n"
steps:
  - plan: {question: Use a recipe}
    llm:
      - expect: {system: {contains: Reads a tide table}}
        reply: {call: load_recipe, with: {name: tides}}
      - expect: {tool_result: {matches: 'One\.\r?\nTwo\.'}}
        reply: Done.
