name: The calls beside one that waits are followed to their end
basis:
  documented: "openapi.yaml, SSEEvent_TaskFinished.state: the planner decides what follows a pause"
laws: [neighbours-unharmed]
