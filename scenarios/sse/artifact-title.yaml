name: task.artifact has a title that names the agent and skill
basis: {documented: "openapi.yaml, SSEEvent_TaskArtifact.title, where it is optional"}
requires: [extended-frames]
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - reply: Done.
    events:
      - task.artifact: {title: "@echo/say"}
