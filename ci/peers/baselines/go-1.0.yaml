format: 1
known_failures:
  extended.undeclared: Gives -32007 where the card declares none. 3.3.4 MUST give UnsupportedOperation
  history.negative: Takes historyLength -1. 3.3.2 MUST validate; 6.5 shows this refused
  history.send-limit: Returns 3 messages for historyLength 1. The proto says it MUST NOT return more
  list.bad-status: Takes a status that is no task state. 3.3.2 MUST validate; 6.5 shows this refused
  list.bad-token: Gives -32700, which 9.5 keeps for invalid JSON. 3.3.2 MUST give the fitting error
  push.get-unknown: Gives InternalError for an unknown config. 3.3.2 MUST give not found; 3.1.8 names it
  request.envelope: Gives -32602 for a method that is an object. 3.3.2 MUST give the fitting error, which 9.5 makes -32600
  request.unknown-role: Takes an undefined role. 3.3.2 MUST validate
  rpc.envelope: Answers the deletion of a push config with neither result nor error. JSON-RPC 2.0 requires one
  card.etag: The card has no ETag. 8.6.1 SHOULD
  card.max-age: The card has no Cache-Control. 8.6.1 SHOULD
  request.no-params: Gives -32700 for the example request of 9.4.8, which has no params
  send.input-mode: Takes a media type that the card does not list. 3.1.1 names the error, with no MUST
  version.patch: Refuses version 1.0.99. 3.6 says to ignore a patch number, though 14.2.1 forbids one
