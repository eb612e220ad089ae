name: Messages, tasks, plans and sessions that differ have ids that differ
basis:
  documented: "openapi.yaml: plan_id is unique, and each call is its own session; A2A 0.3, 6.4"
laws: [ids-fresh]
