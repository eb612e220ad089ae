name: A history of 89,599 estimated tokens is left alone
basis: {policy: "Bindu's gateway compacts at 80% of a 128,000 window less 16,000"}
requires: [bindu-details]
steps:
  - plan:
      question: "Where were we?"
      history: [{role: user, parts: [{type: text, text: This is twenty-eight letters}]}]
    filler_history: {turns: 8, chars_each: 44796}
    llm:
      - expect: {request: {contains: turn-1}}
        reply: Here.
    never: [compaction-summary]
