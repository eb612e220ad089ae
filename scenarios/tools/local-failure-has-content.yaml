name: A call that fails before it is sent still has content in its task.artifact
basis: {documented: "openapi.yaml, SSEEvent_TaskArtifact: content is required"}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {call: call_ghost_say, with: {input: hello}}
      - reply: There is no such agent.
    frames:
      task.artifact: {any_of: [[], [{content: {matches: .}}]]}
