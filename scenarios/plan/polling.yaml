name: A running task is polled by the id that the agent gave it, until it ends
basis: {documented: "openapi.yaml, A2A protocol pass-through"}
agents:
  slow:
    kind: script
    replies:
      - {state: submitted}
      - {state: working}
      - The table is ready
steps:
  - plan: {question: Ask slow}
    llm:
      - reply: {call: call_slow_say, with: {input: go}}
      - expect: {tool_result: {contains: The table is ready}}
        reply: Done.
    received:
      slow: {count: 1}
    polls: {slow: 2}
    cancels: {slow: 0}
