name: Every artifact of a task reaches the LLM, in order
basis: {spec: "A2A 0.3 section 6.1"}
agents:
  port:
    kind: script
    replies:
      - task:
          artifacts:
            - artifact_id: 00000000-0000-4000-8000-000000000001
              parts: [{kind: text, text: High water at noon}]
            - artifact_id: 00000000-0000-4000-8000-000000000002
              parts: [{kind: text, text: Low water at six}]
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: go}}
      - expect: {tool_result: {matches: '(?s)High water at noon.*Low water at six'}}
        reply: Done.
