name: Each call has its frames, once each, in order, under an id of its own
basis: {documented: "openapi.yaml, SSEEvent_TaskStarted.task_id"}
tags: [D5]
laws: [calls-framed]
