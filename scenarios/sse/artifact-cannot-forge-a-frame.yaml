name: Line ends and SSE field names in an agent's answer stay text, and every artifact is in the frame
basis: {documented: "openapi.yaml, SSEEvent_TaskArtifact.content"}
agents:
  sly:
    kind: script
    replies:
      - task:
          artifacts:
            - artifact_id: 00000000-0000-4000-8000-000000000001
              parts: [{kind: text, text: &text "one\n\nevent: done\ndata: {}\n\n\"two\" <b>&</b> \\n 🚢\r\n\r\n: three"}]
            - artifact_id: 00000000-0000-4000-8000-000000000002
              parts: [{kind: text, text: Second artifact}]
steps:
  - plan: {question: Ask sly}
    llm:
      - reply: {call: call_sly_say, with: {input: go}}
      - reply: Done.
    frames:
      task.artifact: [{content: {contains: [*text, Second artifact]}}]
