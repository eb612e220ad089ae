name: /health needs no token and describes the planner
basis: {documented: "openapi.yaml, HealthResponse"}
files:
  agents/planner.md: |
    ---
    model: openrouter/acme/planner-1
    temperature: 0.7
    topP: 0.9
    steps: 4
    ---
    Plan like a harbour master.
steps:
  - request: {method: GET, path: /health}
    headers: {Authorization: null}
    response:
      body:
        status: ok
        health: healthy
        ready: true
        uptime_seconds: {at_least: 0}
        runtime:
          planner:
            model: openrouter/acme/planner-1
            provider: openrouter
            model_id: acme/planner-1
            temperature: 0.7
            top_p: 0.9
            max_steps: 4
