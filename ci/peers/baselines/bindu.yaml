format: 1
known_failures: {}
checked: [
  card.required, card.types, card.capabilities, card.no-secrets,
  interface.answers,
  send.answered, send.result,
  get.same-task, get.current,
  task.stays-terminal, task.one-context,
  get.artifacts, get.unknown,
  send.can-be-polled, send.terminal-refused,
  cancel.unknown, cancel.terminal-refused, cancel.returns-task, cancel.takes-effect,
  context.kept, context.continues,
  turn.accepted, turn.same-task,
  history.get-limit, history.most-recent,
  bindu.card, bindu.gateway-card, bindu.gateway-task, bindu.gateway-output,
  did.declared, did.syntax, did.resolves, did.document-id, did.key, did.signed, did.signature,
  model.task-id, model.task-context, model.task-status, model.state, model.timestamp, model.kind,
  model.message-id, model.role, model.message-parts, model.part-content, model.artifact-id,
  model.artifact-unique, model.artifact-parts, model.types,
  reply.utf8,
  rpc.media-type, rpc.envelope, rpc.id, rpc.error-object]
