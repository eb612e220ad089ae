name: A byte order mark and CRLF make no difference
basis: {policy: "Files load as people write them"}
requires: [sources]
files:
  .goose/skills/tides/SKILL.md: "\uFEFF---\r\nname: high-water\r\ndescription: Reads a tide table\r\n---\r\nNoon.\r\nMidnight.\r\n"
steps:
  - plan: {question: Use a source}
    llm:
      - expect:
          system: {contains: [<name>high-water</name>, <description>Reads a tide table</description>]}
        reply: {call: load, with: {source: high-water}}
      - expect:
          tool_result: {contains: "Noon.\nMidnight."}
        reply: Done.
