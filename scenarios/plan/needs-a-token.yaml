name: A request with no token gets 401 and reaches no LLM
basis: {documented: "openapi.yaml, POST /plan 401"}
steps:
  - plan: {question: Hello}
    headers: {Authorization: null}
    status: 401
    response: {body: {error: unauthorized, detail: {absent: true}}}
