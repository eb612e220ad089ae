name: A question with many answers after it is kept with all of them
basis: {documented: "Bindu's postmortem compaction-mid-turn-cut"}
steps:
  - plan:
      question: And then?
      history:
        - {role: user, parts: [{type: text, text: Book it all}]}
        - {role: assistant, parts: [{type: text, text: Train booked.}]}
        - {role: assistant, parts: [{type: text, text: Hotel booked.}]}
        - {role: assistant, parts: [{type: text, text: Ferry booked.}]}
        - {role: assistant, parts: [{type: text, text: Table booked.}]}
        - {role: assistant, parts: [{type: text, text: Guide booked.}]}
        - {role: assistant, parts: [{type: text, text: Taxi booked.}]}
        - {role: assistant, parts: [{type: text, text: Boat booked.}]}
    filler_history: {turns: 6, chars_each: 69500}
    llm:
      - expect: {request: {lacks: Train booked.}}
        reply: A trip.
      - expect: {request: {contains: [A trip., Book it all, Train booked., Hotel booked., Boat booked.]}}
        reply: The ferry.
