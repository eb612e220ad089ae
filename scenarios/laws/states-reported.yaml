name: A call's last frame says whether its task completed, failed or waits
basis: {documented: "openapi.yaml, SSEEvent_TaskFinished.state and error"}
tags: [D7]
laws: [states-reported]
