name: A token with a character too many or of another scheme gets 401
basis: {documented: "openapi.yaml, bearerAuth"}
steps:
  - plan: {question: Hello}
    headers: {Authorization: "Bearer ${api_key}x"}
    status: 401
  - plan: {question: Hello}
    headers: {Authorization: "Basic ${api_key}"}
    status: 401
  - plan: {question: Hello}
    headers: {Authorization: Bearer}
    status: 401
