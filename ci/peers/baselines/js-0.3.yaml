format: 1
known_failures:
  push.needs-url:
    reason: Takes a config with no url, which 6.8 requires. 10.2 MUST validate
    cause: "A2A 0.3 JSON-RPC: it was accepted"
  request.bad-part:
    reason: Takes a part with no content. 10.2 MUST validate
    cause: "A2A 0.3 JSON-RPC: a part with no content was taken"
  request.params-code:
    reason: Gives -32603 for a send with no message. 11.1.5 MUST use the codes of 8.1, here -32602
    cause: "A2A 0.3 JSON-RPC: a send with no message gave HTTP 200, error -32603 (InternalError): Cannot read properties of undefined (reading 'messageId')"
  request.required-member:
    reason: Takes a message with no role. 10.2 MUST validate
    cause: "A2A 0.3 JSON-RPC: a message with no role was taken"
  request.unknown-role:
    reason: Takes an undefined role. 10.2 MUST validate
    cause: "A2A 0.3 JSON-RPC: a message with the role ROLE_ASSAY was taken"
  request.wrong-type:
    reason: Hands the agent a message whose parts are a number. 10.2 MUST validate
    cause: "A2A 0.3 JSON-RPC: a message whose parts are a number was taken"
  history.send-limit:
    reason: Returns 3 messages for historyLength 1. 7.1.1 defines the limit, with no MUST
    cause: "A2A 0.3 JSON-RPC: historyLength was 1, and # messages came"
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
  webhook.delivered, webhook.in-message, webhook.deleted, webhook.payload, webhook.task-id,
  webhook.token,
  model.task-id, model.task-context, model.task-status, model.state, model.timestamp, model.kind,
  model.message-id, model.role, model.agent-role, model.message-parts, model.part-content,
  model.artifact-id, model.artifact-unique, model.artifact-parts, model.status-update,
  model.artifact-update, model.wrapper, model.types, model.camel-case,
  extended.undeclared,
  reply.utf8,
  rpc.media-type, rpc.envelope, rpc.id, rpc.null-id, rpc.error-object, rpc.error-range,
  rest.media-type, rest.bare, rest.error-body, rest.error-status,
  bindings.same-operations, bindings.same-task, bindings.same-errors,
  stream.opens, stream.closes,
  chunk.sum,
  stream.ended-task,
  subscribe.opens, subscribe.updates, subscribe.closes, subscribe.unknown-task,
  stream.live,
  event.content-type, event.framing, event.envelope, event.request-id, event.one-payload, event.ids,
  event.final, event.last,
  request.not-json, request.envelope, request.unknown-method, request.params-code,
  request.no-message, request.wrong-type, request.unknown-role, request.bad-part,
  request.required-member, request.no-task-id]
