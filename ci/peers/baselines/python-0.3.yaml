format: 1
known_failures:
  push.delete: HTTP+JSON has no such route (405). 3.2.3 MUST provide the methods that JSON-RPC has
  push.list: HTTP+JSON answers 500. 3.2.3 MUST provide the methods that JSON-RPC has
  push.needs-url: HTTP+JSON takes a config with no url, which 6.8 requires. 10.2 MUST validate
  push.unknown-task: HTTP+JSON answers a list for an unknown task with 500. 3.2.3 MUST use the fitting status
  request.not-json: HTTP+JSON answers unparsable JSON with 500. 3.2.3 MUST use the fitting status
  request.params-code: HTTP+JSON answers a send with no message with 500. 3.2.3 MUST use the fitting status
  request.required-member: HTTP+JSON takes a message with no id. 10.2 MUST validate
  rpc.envelope: Answers the deletion of a push config with neither result nor error. 6.11.2 MUST have one
  rpc.null-id: The answer to unparsable JSON has no id. 6.11.2 MUST have a null one
  stream.ended-task: HTTP+JSON answers 200 and cuts the connection. 7.2 calls for an error, which 3.2.3 MUST be JSON
  subscribe.unknown-task: HTTP+JSON answers 200 and cuts the connection. 3.2.3 MUST give a fitting status and a JSON error
  push.get-same: Ignores pushNotificationConfigId, and returns the first config. 7.6.1 defines it, with no MUST
  subscribe.updates: A subscriber never hears of a cancellation. 7.9 is for later updates, with no MUST
