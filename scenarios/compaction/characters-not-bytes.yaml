name: The estimate counts characters, so accented text is not compacted early
basis: {documented: "Bindu's known issues: token-estimation-chars-div-4"}
steps:
  - plan: {question: "Where were we?"}
    filler_history: {turns: 8, chars_each: 30000, fill: é}
    llm:
      - expect: {request: {contains: turn-1}}
        reply: Here.
    never: [compaction-summary]
