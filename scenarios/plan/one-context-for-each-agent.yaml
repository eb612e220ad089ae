name: A plan's calls to an agent share a context, and never name another agent's task
basis: {spec: "A2A 0.3, 6.1 and 6.4"}
laws: [context-kept, references-own, ids-fresh]
agents:
  ferries: {kind: echo}
  hotels: {kind: echo}
steps:
  - plan: {question: Plan a trip}
    llm:
      - reply: {call: call_ferries_say, with: {input: To Calais}}
      - reply: {call: call_hotels_say, with: {input: In Calais}}
      - reply: {call: call_ferries_say, with: {input: And back}}
      - reply: Booked.
