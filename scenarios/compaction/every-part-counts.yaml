name: Every part of a turn counts towards the threshold
basis: {policy: "Bindu's gateway estimates each part of the history"}
requires: [bindu-details]
steps:
  - plan:
      question: "Where were we?"
      history:
        - role: user
          parts:
            - {type: text, text: Also}
            - {type: text, text: book a hotel in Lisbon for the second week of March}
        - {role: assistant, parts: [{type: text, text: Done}]}
    filler_history: {turns: 8, chars_each: 44796}
    llm:
      - reply: A longer trip.
      - reply: Here.
    events: [compaction-summary]
