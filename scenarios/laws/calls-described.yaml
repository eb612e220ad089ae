name: A call's frames have its agent, DID, skill and input
basis: {documented: "openapi.yaml, SSEEvent_TaskStarted"}
laws: [calls-described]
