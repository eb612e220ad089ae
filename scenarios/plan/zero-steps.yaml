name: max_steps below 1 gets 400
basis: {documented: "openapi.yaml, PlanPreferences.max_steps"}
steps:
  - plan: {question: Hello, preferences: {max_steps: 0}}
    status: 400
    response: {body: {error: invalid_request}}
