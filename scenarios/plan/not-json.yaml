name: A body that is not JSON gets 400
basis: {documented: "openapi.yaml, POST /plan 400"}
steps:
  - request: {body: '{"question": "Hello"'}
    status: 400
    response: {body: {error: invalid_request}}
