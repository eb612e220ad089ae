name: A waiting task's prompt reaches the LLM and the client whole
basis:
  documented: "openapi.yaml, SSEEvent_TaskFinished.state: the prompt is in task.artifact.content"
tags: [D1]
laws: [prompt-whole]
