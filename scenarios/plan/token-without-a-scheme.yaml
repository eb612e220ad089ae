name: The right token with no Bearer before it gets 401
basis: {documented: "openapi.yaml, bearerAuth"}
steps:
  - plan: {question: Hello}
    headers: {Authorization: "${api_key}"}
    status: 401
