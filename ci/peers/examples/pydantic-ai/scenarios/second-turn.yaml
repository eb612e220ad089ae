name: A second turn remembers the first, and a new conversation does not
steps:
  - send: Plan a trip to Rome
    llm: [reply: For how long?]
    answer: For how long?
  - send: Two nights
    llm:
      - expect:
          messages:
            - {role: user, text: Plan a trip to Rome}
            - {role: assistant, text: "For how long?"}
            - {role: user, text: Two nights}
        reply: Booked.
    answer: Booked.
  - send: Hello
    new_context: true
    llm:
      - expect: {messages: [{role: user, text: Hello}]}
        reply: Where to?
