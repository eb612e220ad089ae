format: 1
known_failures:
  push.delete:
    reason: HTTP+JSON has no such route (405). 3.2.3 MUST provide the methods that JSON-RPC has
    cause: "A2A 0.3 HTTP+JSON: HTTP 405"
  push.list:
    reason: HTTP+JSON answers 500. 3.2.3 MUST provide the methods that JSON-RPC has
    cause: "A2A 0.3 HTTP+JSON: HTTP 500: unknown exception"
  push.needs-url:
    reason: HTTP+JSON takes a config with no url, which 6.8 requires. 10.2 MUST validate
    cause: "A2A 0.3 HTTP+JSON: it was accepted"
  push.unknown-task:
    reason: HTTP+JSON answers a list for an unknown task with 500. 3.2.3 MUST use the fitting status
    cause: "A2A 0.3 HTTP+JSON: HTTP 500: unknown exception"
  request.not-json:
    reason: HTTP+JSON answers unparsable JSON with 500. 3.2.3 MUST use the fitting status
    cause: "A2A 0.3 HTTP+JSON: a body that stops short gave HTTP 500: unknown exception"
  request.params-code:
    reason: HTTP+JSON answers a send with no message with 500. 3.2.3 MUST use the fitting status
    cause: "A2A 0.3 HTTP+JSON: a send with no message gave HTTP 500: unknown exception"
  request.required-member:
    reason: HTTP+JSON takes a message with no id. 10.2 MUST validate
    cause: "A2A 0.3 HTTP+JSON: a message with no id was taken"
  rpc.envelope:
    reason: Answers the deletion of a push config with neither result nor error. 6.11.2 MUST have one
    cause: "A2A 0.3 JSON-RPC: the reply has neither `result` nor `error`"
  rpc.null-id:
    reason: The answer to unparsable JSON has no id. 6.11.2 MUST have a null one
    cause: "A2A 0.3 JSON-RPC: the id is missing"
  stream.ended-task:
    reason: HTTP+JSON answers 200 and cuts the connection. 7.2 calls for an error, which 3.2.3 MUST be JSON
    cause: "A2A 0.3 HTTP+JSON: no error came: the connection broke: transfer closed with outstanding read data remaining"
  subscribe.unknown-task:
    reason: HTTP+JSON answers 200 and cuts the connection. 3.2.3 MUST give a fitting status and a JSON error
    cause: "A2A 0.3 HTTP+JSON: no error came: the connection broke: transfer closed with outstanding read data remaining"
  push.get-same:
    reason: Ignores pushNotificationConfigId, and returns the first config. 7.6.1 defines it, with no MUST
    cause: "A2A 0.3 JSON-RPC: the URL is not the one that was stored under this id"
  subscribe.updates:
    reason: A subscriber never hears of a cancellation. 7.9 is for later updates, with no MUST
    cause: "A2A 0.3 JSON-RPC: the task is canceled, and this subscription did not say so"
checked: [
  card.location, card.required, card.types, card.modes, card.capabilities, card.skill,
  card.skill-ids, card.interface, card.binding, card.preferred-transport, card.main-listed,
  card.no-secrets,
  interface.answers, interface.dialect,
  send.answered, send.result,
  get.same-task, get.current,
  task.stays-terminal, task.one-context, task.new-id, task.message-ids, task.results-in-artifacts,
  get.artifacts,
  send.blocks,
  get.unknown,
  send.returns-at-once, send.can-be-polled, send.terminal-refused,
  cancel.unknown, cancel.terminal-refused, cancel.terminal-error, cancel.returns-task,
  cancel.takes-effect,
  context.continues,
  turn.accepted, turn.same-task,
  history.get-limit, history.send-limit, history.most-recent,
  push.create, push.needs-url, push.get, push.get-same, push.list, push.delete,
  push.create-unknown-task, push.unknown-task,
  webhook.delivered, webhook.in-message, webhook.payload, webhook.task-id, webhook.token,
  model.task-id, model.task-context, model.task-status, model.state, model.timestamp, model.kind,
  model.message-id, model.role, model.agent-role, model.message-parts, model.part-content,
  model.artifact-id, model.artifact-unique, model.artifact-parts, model.status-update,
  model.artifact-update, model.wrapper, model.types, model.camel-case,
  extended.undeclared,
  reply.utf8,
  rpc.media-type, rpc.envelope, rpc.id, rpc.null-id, rpc.error-object, rpc.error-range,
  rest.media-type, rest.bare, rest.error-body,
  bindings.same-task,
  stream.opens, stream.closes,
  chunk.sum,
  stream.ended-task,
  subscribe.opens, subscribe.updates, subscribe.unknown-task,
  stream.live,
  event.content-type, event.framing, event.envelope, event.request-id, event.one-payload, event.ids,
  event.final, event.last,
  request.not-json, request.envelope, request.unknown-method, request.params-code,
  request.no-message, request.wrong-type, request.unknown-role, request.bad-part,
  request.required-member, request.no-task-id]
