name: An agent may answer with a Message in place of a Task
basis: {spec: "A2A 0.3 section 7.1"}
tags: [D22]
agents:
  quick:
    kind: script
    replies:
      - {as: message, text: Noon}
steps:
  - plan: {question: Ask quick}
    llm:
      - reply: {call: call_quick_say, with: {input: go}}
      - expect: {tool_result: {contains: Noon}}
        reply: Done.
    events:
      - task.finished: {state: completed}
