name: With no model, /health answers 200 and says that the gateway is not ready
basis: {documented: "openapi.yaml, /health"}
files:
  agents/planner.md: "---\nsteps: 3\n---\nPlan.\n"
steps:
  - request: {method: GET, path: /health}
    response:
      body:
        health: unhealthy
        status: error
        ready: false
        runtime: {planner: {model: null, provider: null, model_id: null}}
