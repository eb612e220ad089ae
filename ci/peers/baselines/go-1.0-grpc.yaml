format: 1
known_failures:
  extended.undeclared:
    reason: Gives -32007 where the card declares none. 3.3.4 MUST give UnsupportedOperation
    cause: "A2A 1.0 gRPC: gRPC FAILED_PRECONDITION (ExtendedAgentCardNotConfigured): extended card not configured"
  history.negative:
    reason: Takes historyLength -1. Only the example in 6.5 makes that invalid
    cause: "A2A 1.0 gRPC: historyLength # was accepted"
  history.send-limit:
    reason: Returns 3 messages for historyLength 1. The proto says it MUST NOT return more
    cause: "A2A 1.0 gRPC: historyLength was 1, and # messages came"
  list.bad-status:
    reason: Takes a status that is no task state. 3.3.2 MUST validate; 6.5 shows this refused
    cause: "A2A 1.0 gRPC: the status 99 was accepted"
  list.bad-token:
    reason: Gives -32700, which 9.5 keeps for invalid JSON. 3.3.2 MUST give the fitting error
    cause: "A2A 1.0 JSON-RPC: a made-up token gave HTTP 200, error -32700 (JSONParseError): failed to list tasks: parse error"
  push.get-unknown:
    reason: Gives InternalError for an unknown config. 3.3.2 MUST give not found; 3.1.8 names it
    cause: "A2A 1.0 gRPC: gRPC INTERNAL (InternalError): failed to get push config: push config not found"
  request.envelope:
    reason: Gives -32602 for a method that is an object. 3.3.2 MUST give the fitting error, which 9.5 makes -32600
    cause: "A2A 1.0 JSON-RPC: a method that is an object gave HTTP 200, error -32602 (InvalidParams): invalid params: json: cannot unmarshal object into Go struct field ServerRequest.method of type string"
  request.unknown-role:
    reason: Takes an undefined role. 3.3.2 MUST validate
    cause: "A2A 1.0 JSON-RPC: a message with the role ROLE_ASSAY was taken"
  rpc.envelope:
    reason: Answers the deletion of a push config with neither result nor error. JSON-RPC 2.0 requires one
    cause: "A2A 1.0 JSON-RPC: the reply has neither `result` nor `error`"
  card.etag:
    reason: The card has no ETag. 8.6.1 SHOULD
    cause: "A2A 1.0: ETag is missing"
  card.max-age:
    reason: The card has no Cache-Control. 8.6.1 SHOULD
    cause: "A2A 1.0: Cache-Control is missing"
  request.no-params:
    reason: Gives -32700 for the example request of 9.4.8, which has no params
    cause: "A2A 1.0 JSON-RPC: without `params`: HTTP 200, error -32700 (JSONParseError): parse error: unexpected end of JSON input; with empty ones: HTTP 200, error -32007 (ExtendedAgentCardNotConfigured): extended card not config"
  send.input-mode:
    reason: Takes a media type that the card does not list. 3.1.1 names the error, with no MUST
    cause: "A2A 1.0 gRPC: a part of type application/x-assay-unknown was accepted"
  version.patch:
    reason: Refuses version 1.0.99. 3.6 says to ignore a patch number, though 14.2.1 forbids one
    cause: "A2A 1.0 gRPC: version # gave gRPC FAILED_PRECONDITION (VersionNotSupported): this version is not supported: requested \"#\", served \"#\""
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
