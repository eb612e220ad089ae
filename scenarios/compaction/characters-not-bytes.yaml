name: The estimate counts characters, so accented text is not compacted early
basis: {policy: "Bindu's gateway counts UTF-16 code units"}
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 8, chars_each: 40000, fill: é}
    llm:
      - expect: {request: {contains: turn-1}}
        reply: Here.
    never: [compaction-summary]
