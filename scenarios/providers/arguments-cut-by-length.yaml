name: A call that the token limit cut short never reaches the agent
basis: {policy: "Arguments that never came are not empty arguments"}
requires: [tolerant-llm]
agents:
  clock:
    kind: echo
    catalog:
      skills:
        - {id: now, inputSchema: {type: object, properties: {zone: {type: string}}}}
steps:
  - plan: {question: What time is it}
    llm:
      - reply: {call: call_clock_now, with: "", finish: length}
      - reply: I ran out of room.
    received:
      clock: {count: 0}
    events:
      - task.finished: {state: failed}
