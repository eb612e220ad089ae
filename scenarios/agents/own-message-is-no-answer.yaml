name: The client's turn in a task's history is not passed off as the agent's answer
basis: {spec: "A2A 0.3 section 6.4"}
agents:
  port:
    kind: script
    replies:
      - task:
          history:
            - kind: message
              role: user
              message_id: 00000000-0000-4000-8000-000000000001
              task_id: 00000000-0000-4000-8000-000000000002
              context_id: 00000000-0000-4000-8000-000000000003
              parts: [{kind: text, text: When is high water}]
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: When is high water}}
      - expect: {tool_result: {lacks: When is high water}}
        reply: It said nothing.
    events:
      - task.finished: {state: completed}
