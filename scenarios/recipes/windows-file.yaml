name: A recipe saved with a byte order mark and CRLF reads like any other
basis: {spec: "YAML 1.2, 5.2 and 5.4"}
requires: [yaml-frontmatter]
files:
  recipes/tides.md: "\uFEFF---\r\nname: tides\r\ndescription: Reads a tide table\r\n---\r\nOne.\r\nTwo.\r\n"
steps:
  - plan: {question: Use a recipe}
    llm:
      - reply: {call: load_recipe, with: {name: tides}}
      - expect:
          tool_result: {contains: "One.\nTwo.", lacks: "\r"}
        reply: Done.
