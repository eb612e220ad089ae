name: A prior_summary that is no string gets 400
basis: {documented: "openapi.yaml, PlanRequest.prior_summary"}
steps:
  - request: {body: {question: Hello, history: [], prior_summary: {summary: A trip.}}}
    status: 400
    response: {body: {error: invalid_request}}
