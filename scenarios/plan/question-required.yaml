name: A missing, empty or non-text question gets 400
basis: {documented: "openapi.yaml, PlanRequest.question"}
steps:
  - plan: {}
    status: 400
    response: &refusal {body: {error: invalid_request}}
  - plan: {question: ""}
    status: 400
    response: *refusal
  - plan: {question: 7}
    status: 400
    response: *refusal
