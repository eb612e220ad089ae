format: 1
known_failures:
  list.bad-status:
    reason: Takes a status that is no task state. 3.3.2 MUST validate; 6.5 shows this refused
    cause: "A2A 1.0 gRPC: the status 99 was accepted"
  request.bad-part:
    reason: Takes a part with no content. 3.3.2 MUST validate; 4.1.6 MUST have exactly one
    cause: "A2A 1.0 gRPC: a part with no content was taken"
  card.max-age:
    reason: The card has no Cache-Control. 8.6.1 SHOULD
    cause: "A2A 1.0: Cache-Control is missing"
  send.input-mode:
    reason: Takes a media type that the card does not list. 3.1.1 names the error, with no MUST
    cause: "A2A 1.0 gRPC: a part of type application/x-assay-unknown was accepted"
  request.params-code:
    reason: Lets an unknown role escape as an exception, which gives UNKNOWN. 3.3.2 MUST give a validation error
    cause: "A2A 1.0 gRPC: a message with the role # gave gRPC UNKNOWN (InternalError): Unexpected <class 'ValueError'>: Message must be from a user"
  version.unsupported:
    reason: Serves any a2a-version on gRPC. 3.6.2 MUST give VersionNotSupported
    cause: "A2A 1.0 gRPC: version # was served"
checked: [
  card.location, card.required, card.types, card.not-empty, card.modes, card.capabilities,
  card.skill, card.skill-ids, card.has-interface, card.interface, card.binding, card.version,
  card.no-secrets, card.max-age, card.etag,
  interface.answers, interface.dialect,
  send.answered, send.result,
  get.same-task, get.current,
  task.stays-terminal, task.one-context, task.new-id, task.message-ids, task.results-in-artifacts,
  get.artifacts,
  send.blocks,
  get.unknown, get.changes-nothing,
  send.all-artifacts, send.returns-at-once, send.can-be-polled, send.terminal-refused,
  send.terminal-error,
  cancel.unknown, cancel.terminal-refused, cancel.terminal-error, cancel.returns-task,
  cancel.takes-effect, cancel.twice,
  context.shown, context.kept, context.continues, context.references,
  turn.unknown-task, turn.wrong-context, turn.accepted, turn.same-task,
  send.input-mode, send.output-mode,
  history.get-limit, history.send-limit, history.list-limit, history.most-recent, history.zero,
  history.negative,
  list.answers, list.members, list.next-token, list.page-size, list.pages, list.last-page,
  list.total-size, list.order, list.no-artifacts, list.artifacts, list.by-context, list.by-status,
  list.by-time, list.bad-page-size, list.bad-status, list.bad-token,
  push.create, push.create-id, push.needs-url, push.get, push.get-same, push.get-unknown, push.list,
  push.delete, push.delete-twice, push.create-unknown-task, push.unknown-task,
  webhook.delivered, webhook.in-message, webhook.each, webhook.deleted, webhook.payload,
  webhook.task-id, webhook.content-type, webhook.authorization,
  model.task-id, model.task-status, model.state, model.timestamp, model.message-id, model.role,
  model.agent-role, model.message-parts, model.part-content, model.base64, model.artifact-id,
  model.artifact-unique, model.artifact-parts, model.status-update, model.artifact-update,
  model.wrapper, model.types, model.camel-case,
  extended.undeclared,
  reply.utf8,
  rpc.media-type, rpc.envelope, rpc.id, rpc.null-id, rpc.error-object, rpc.error-range,
  rpc.error-info,
  error.details, error.names-field,
  rest.media-type, rest.bare, rest.error-body, rest.error-code, rest.error-status, rest.error-info,
  version.unsupported, version.patch, version.default, version.query, version.header-case,
  extension.unknown,
  bindings.same-operations, bindings.same-task, bindings.same-errors,
  stream.opens, stream.closes, stream.interrupted,
  chunk.sum,
  stream.ended-task, stream.unknown-task,
  subscribe.opens, subscribe.first, subscribe.current, subscribe.updates, subscribe.closes,
  subscribe.ended-task, subscribe.unknown-task,
  stream.live, stream.dropped,
  streams.broadcast, streams.same-events, streams.independent,
  event.content-type, event.framing, event.envelope, event.request-id, event.one-payload,
  event.first, event.updates-only, event.ids, event.order, event.last,
  grpc.media-type, grpc.framing, grpc.protobuf, grpc.one-message, grpc.trailers, grpc.error-status,
  grpc.error-message, grpc.error-info, grpc.status-details, grpc.unknown-method, grpc.bad-message,
  grpc.timeout, grpc.deadline, grpc.cancel,
  request.not-json, request.envelope, request.unknown-method, request.params-code,
  request.no-message, request.wrong-type, request.unknown-role, request.bad-part,
  request.required-member, request.empty-parts, request.no-task-id, request.unknown-member,
  request.no-params, request.a2a-json, request.timestamp]
