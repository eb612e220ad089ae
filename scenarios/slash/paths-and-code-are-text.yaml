name: A path, a URL, code and an unknown name load nothing
basis: {policy: "Only a word that stands alone is a slash name"}
requires: [sources, slash]
files:
  .goose/skills/tides/SKILL.md: |
    ---
    description: Reads a tide table
    ---
    High water is at noon.
steps:
  - plan: {question: "/tides/a.txt ./tides ~/tides /tides.md /tides_old </tides> s3://tides/x /other `see /tides here`\n```\n/tides\n```"}
    llm:
      - expect:
          request: {contains: Reads a tide table, lacks: [High water, <invoked_sources>]}
        reply: Done.
    never: [task.started]
