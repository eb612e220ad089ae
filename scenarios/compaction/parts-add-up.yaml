name: A history that is long only by the later parts of its turns is compacted
basis: {documented: "openapi.yaml, SSEEvent_CompactionSummary: it comes when the history overflows the window"}
steps:
  - plan: {question: Write a row}
    llm:
      - reply: "The tide comes in twice a day, and the tide goes out twice a day, in every harbour on this coast. "
    capture: {row: answer}
  - plan: {question: Write a page}
    llm:
      - reply: "${row}${row}${row}${row}${row}${row}${row}${row}${row}${row}${row}"
    capture: {page: answer}

  - plan:
      question: Where were we?
      history:
        - &ask
          role: user
          parts: &parts
            - {type: text, text: Read this}
            - &part {type: text, text: "${page}${page}${page}${page}${page}${page}${page}${page}${page}${page}"}
            - *part
            - *part
            - *part
            - *part
        - &tell {role: assistant, parts: *parts}
        - *ask
        - *tell
        - *ask
        - *tell
        - *ask
        - *tell
        - *ask
        - *tell
    llm:
      - reply: Tides.
      - reply: Here.
    events: [compaction-summary]
