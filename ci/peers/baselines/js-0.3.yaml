format: 1
known_failures:
  push.needs-url: Takes a config with no url, which 6.8 requires. 10.2 MUST validate
  request.bad-part: Takes a part with no content. 10.2 MUST validate
  request.params-code: Gives -32603 for a send with no message. 11.1.5 MUST use the codes of 8.1, here -32602
  request.required-member: Takes a message with no role. 10.2 MUST validate
  request.unknown-role: Takes an undefined role. 10.2 MUST validate
  request.wrong-type: Hands the agent a message whose parts are a number. 10.2 MUST validate
  history.send-limit: Returns 3 messages for historyLength 1. 7.1.1 defines the limit, with no MUST
