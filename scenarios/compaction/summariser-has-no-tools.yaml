name: The summariser is offered no tools, and does not see the new question
basis: {policy: "Bindu's gateway gives it the old turns and nothing else"}
requires: [bindu-details]
agents:
  echo: {kind: echo}
steps:
  - plan: {question: A brand new question}
    filler_history: {turns: 8, chars_each: 50000}
    llm:
      - expect: {tools: {count: 0}, request: {lacks: A brand new question}}
        reply: A trip.
      - expect: {tools: {contains: call_echo_say}, user: A brand new question}
        reply: Here.
