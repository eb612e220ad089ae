name: A gateway with no identity has no DID document
basis: {documented: "openapi.yaml, /.well-known/did.json"}
steps:
  - request: {method: GET, path: /.well-known/did.json}
    status: 404
