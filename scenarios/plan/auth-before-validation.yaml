name: A stranger learns nothing about what is wrong with a body
basis: {documented: "openapi.yaml, ErrorResponse: unauthorized has no detail"}
steps:
  - request: {body: "{not json"}
    headers: {Authorization: Bearer wrong}
    status: 401
    response: {body: {detail: {absent: true}}}
