name: A route that does not exist gets 404
basis: {spec: "RFC 9110 section 15.5.5"}
steps:
  - request: {method: GET, path: /plans}
    status: 404
