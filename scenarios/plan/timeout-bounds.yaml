name: timeout_ms is accepted up to six hours, and refused outside its bounds
basis: {documented: "openapi.yaml, PlanPreferences.timeout_ms"}
steps:
  - plan: {question: Hello, preferences: {timeout_ms: 999}}
    status: 400
    response: {body: {error: invalid_request}}
  - plan: {question: Hello, preferences: {timeout_ms: 21600001}}
    status: 400
  - plan: {question: Hello, preferences: {timeout_ms: 21600000}}
    llm:
      - reply: Hi
