name: A missing, empty or non-text question gets a 400 that names it
basis: {documented: "openapi.yaml, PlanRequest.question"}
steps:
  - plan: {}
    status: 400
    response: &names_it {body: {error: invalid_request, detail: {contains: question}}}
  - plan: {question: ""}
    status: 400
    response: *names_it
  - plan: {question: 7}
    status: 400
    response: *names_it
