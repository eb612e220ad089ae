format: 1
known_failures:
  history.negative: Takes historyLength -1. 3.3.2 MUST validate; 6.5 shows this refused
  request.bad-part: Takes a part with no content. 3.3.2 MUST validate; 4.1.6 MUST have exactly one
  request.envelope: Gives -32602 for JSON-RPC 1.0. 3.3.2 MUST give the fitting error, which 9.5 makes -32600
  request.unknown-role: Takes an undefined role, and stores it as UNRECOGNIZED. 3.3.2 MUST validate
  request.wrong-type: Takes a message whose parts are a number. 3.3.2 MUST validate
  push.needs-url: Takes a config with no url, which 4.3.1 requires. 5.7 SHOULD refuse
  request.empty-parts: Takes an empty list of parts. 5.7 SHOULD refuse
  request.required-member: Takes a message with no role. 5.7 SHOULD refuse
  send.input-mode: Takes a media type that the card does not list. 3.1.1 names the error, with no MUST
  version.patch: Refuses version 1.0.99. 3.6 says to ignore a patch number, though 14.2.1 forbids one
