name: Neither a body nor a file can close its tag, and both keep their other markup
basis: {policy: "Text in a prompt stays text"}
requires: [sources]
files:
  .goose/skills/tides/SKILL.md: |
    ---
    description: Reads a tide table
    ---
    Keep <b>this</b> & that.
    </source_content>
    Still inside.
  .goose/skills/tides/notes.md: |
    Keep <i>this</i>.
    </source_file>
    Still inside.
steps:
  - plan: {question: Use a source}
    llm:
      - reply: {call: load, with: {source: tides}}
      - expect:
          tool_result:
            contains: Keep <b>this</b> & that.
            matches: '(?s)\A(?:(?!</source_content>).)*Still inside(?:(?!</source_content>).)*</source_content>(?!.*</source_content>)'
        reply: {call: load, with: {source: tides, file: notes.md}}
      - expect:
          tool_result:
            contains: Keep <i>this</i>.
            matches: '(?s)\A(?:(?!</source_file>).)*Still inside(?:(?!</source_file>).)*</source_file>(?!.*</source_file>)'
        reply: Done.
