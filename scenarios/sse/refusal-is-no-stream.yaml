name: A request that is refused gets JSON, and no stream
basis: {documented: "openapi.yaml, Response shape: errors before streaming starts"}
steps:
  - plan: {question: ""}
    status: 400
    response: {headers: &json {content-type: {matches: (?i)^application/json}}, body: {error: invalid_request}}
  - plan: {question: Hello}
    headers: {Authorization: Bearer wrong}
    status: 401
    response: {headers: *json, body: {error: unauthorized}}
