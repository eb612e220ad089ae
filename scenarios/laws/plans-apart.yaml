name: Nothing of one plan shows in another, unless the client sent it again
basis:
  documented: "openapi.yaml: each request is independent; the postmortem sse-cross-contamination"
laws: [plans-apart]
