name: The summariser gets the old turns of both sides whole, with all their parts
basis: {documented: "openapi.yaml, SSEEvent_CompactionSummary.summary: it has the facts of those turns"}
steps:
  - plan:
      question: Where were we?
      history:
        - {role: user, parts: [{type: text, text: Book a hotel}, {type: text, text: in Faro}]}
        - {role: assistant, parts: [{type: text, text: Booked.}, {type: text, text: Order 4417.}]}
        - &ask {role: user, parts: [{type: text, text: Go on}]}
        - &tell {role: assistant, parts: [{type: text, text: Going on.}]}
        - *ask
        - *tell
        - *ask
        - *tell
        - *ask
        - *tell
    filler_history: {turns: 8, chars_each: 52000}
    llm:
      # It may be asked twice, if the turns do not fit one request.
      - when: {request: {contains: turn-1, lacks: Book a hotel}}
        optional: true
        reply: A start.
      - expect: {request: {contains: [Book a hotel, in Faro, Booked., Order 4417.], matches: 'turn-8 x{51993}'}}
        reply: A trip.
      - reply: Here.
