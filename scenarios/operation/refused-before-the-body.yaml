name: A request with no token, or a length over the limit, is refused without waiting for its body
basis: {policy: Every request gets a reply or a closed connection}
requires: [limits]
steps:
  - request: {body: "{"}
    headers: {Authorization: null, Content-Length: "1000"}
    status: 401
  - request: {body: "{"}
    headers: {Content-Length: "20000000"}
    status: 413
  - request: {body: "{"}
    headers: {Content-Length: "9223372036854775808"}
    status: 413
