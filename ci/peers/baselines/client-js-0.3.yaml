format: 1
known_failures:
  client/sse/comments:
    reason: On HTTP+JSON, FromProto drops the proto's append (7.2.3), so each chunk replaces the last
    cause: "A2A 0.3 HTTP+JSON streamed: answer.matches (?s)^(?!.?(Porto|Faro|Lagos).?\\1).?Porto.?Faro.?Lagos: does not match, got \"Lagos\""
  client/sse/cr:
    reason: Splits lines only at LF. SSE (WHATWG 9.2.6) also ends one at a lone CR
    cause: "A2A 0.3 JSONRPC streamed, HTTP+JSON streamed: send Find the tides: the agent answered, and the client reported a failure"
  client/sse/crlf:
    reason: On HTTP+JSON, FromProto drops the proto's append (7.2.3), so each chunk replaces the last
    cause: "A2A 0.3 HTTP+JSON streamed: answer.matches (?s)^(?!.?(Porto|Faro|Lagos).?\\1).?Porto.?Faro.?Lagos: does not match, got \"Lagos\""
  client/sse/fields:
    reason: On HTTP+JSON, FromProto drops the proto's append (7.2.3), so each chunk replaces the last
    cause: "A2A 0.3 HTTP+JSON streamed: answer.matches (?s)^(?!.?(Porto|Faro|Lagos).?\\1).?Porto.?Faro.?Lagos: does not match, got \"Lagos\""
  client/sse/multi-line:
    reason: Keeps only the last data line of an event. SSE (WHATWG 9.2.6) joins them
    cause: "A2A 0.3 JSONRPC streamed, HTTP+JSON streamed: send Find the tides: the agent answered, and the client reported a failure"
  client/sse/no-space:
    reason: On HTTP+JSON, FromProto drops the proto's append (7.2.3), so each chunk replaces the last
    cause: "A2A 0.3 HTTP+JSON streamed: answer.matches (?s)^(?!.?(Porto|Faro|Lagos).?\\1).?Porto.?Faro.?Lagos: does not match, got \"Lagos\""
  client/sse/split:
    reason: On HTTP+JSON, FromProto drops the proto's append (7.2.3), so each chunk replaces the last
    cause: "A2A 0.3 HTTP+JSON streamed: answer.matches (?s)^(?!.?(Porto|Faro|Lagos).?\\1).?Porto.?Faro.?Lagos: does not match, got \"Lagos\""
  client/stream/append:
    reason: On HTTP+JSON, FromProto drops the proto's append (7.2.3), so each chunk replaces the last
    cause: "A2A 0.3 HTTP+JSON streamed: answer.matches (?s)^(?!.?(Porto|Faro|Lagos).?\\1).?Porto.?Faro.?Lagos: does not match, got \"Lagos\""
  client/stream/closed:
    reason: The SDK raises when a stream is cut, and neither it nor the driver follows the task. Advice only
    cause: "A2A 0.3 JSONRPC streamed, HTTP+JSON streamed: outcome recovery: the client gave up, though the answer was still to be had"
  client/stream/equal-chunks:
    reason: On HTTP+JSON, FromProto drops the proto's append (7.2.3), so each chunk replaces the last
    cause: "A2A 0.3 HTTP+JSON streamed: answer.matches (?s)(wave.?){3}: does not match, got \"wave \""
  client/stream/interleaved:
    reason: On HTTP+JSON, FromProto drops the proto's append (7.2.3), so each chunk replaces the last
    cause: "A2A 0.3 HTTP+JSON streamed: answer.matches (?s)^(?=.?Porto,(\\s|\\\\n)?Faro,(\\s|\\\\n)?Lagos)(?=.?High water(\\s|\\\\n)+is at noon): does not match, got \"Lagos\\nis at noon\""
  client/stream/progress:
    reason: On HTTP+JSON, FromProto drops the proto's append (7.2.3), so each chunk replaces the last
    cause: "A2A 0.3 HTTP+JSON streamed: answer.matches (?s)^(?!.?(Porto|Faro|Lagos).?\\1).?Porto.?Faro.?Lagos: does not match, got \"Lagos\""
  client/stream/replace:
    reason: On HTTP+JSON, FromProto drops the proto's append (7.2.3), so each chunk replaces the last
    cause: "A2A 0.3 HTTP+JSON streamed: answer.matches (?s)^(?!.?(Porto|Faro|Lagos).?\\1).?Porto.?Faro.?Lagos: does not match, got \"Lagos\""
  client/stream/seamless:
    reason: On HTTP+JSON, FromProto drops the proto's append (7.2.3), so each chunk replaces the last
    cause: "A2A 0.3 HTTP+JSON streamed: answer.contains It rises 3.25 metres: not found, got \"# metres\""
  client/stream/spaces:
    reason: On HTTP+JSON, FromProto drops the proto's append (7.2.3), so each chunk replaces the last
    cause: "A2A 0.3 HTTP+JSON streamed: answer.matches High(\\s|\\\\n)+water(\\s|\\\\n)+is at noon: does not match, got \"is at noon\""
  client/task/input-keeps-artifacts:
    reason: On HTTP+JSON, FromProto drops the proto's append (7.2.3), so each chunk replaces the last
    cause: "A2A 0.3 HTTP+JSON streamed: answer.matches (?s)^(?!.?(Porto|Faro|Lagos).?\\1).?Porto.?Faro.?Lagos: does not match, got \"Porto, \\nLagos\""
checked: [
  client/speaks/0.3-jsonrpc, client/speaks/0.3-jsonrpc-stream, client/speaks/0.3-rest,
  client/speaks/0.3-rest-stream,
  client/answer/artifact-parts,
  client/answer/artifacts,
  client/answer/beside-history,
  client/answer/beside-status,
  client/answer/charset,
  client/answer/data,
  client/answer/in-status,
  client/answer/lines,
  client/answer/long,
  client/answer/message-parts,
  client/answer/message,
  client/answer/mixed-parts,
  client/answer/none,
  client/answer/slow,
  client/answer/sounds-wrong,
  client/answer/sparse,
  client/answer/unicode,
  client/answer/unknown-members,
  client/card/minimal,
  client/card/optional-extension,
  client/card/redirect,
  client/card/required-extension,
  client/card/unclaimed-extension,
  client/card/unknown-binding,
  client/card/unknown-members,
  client/error/a2a,
  client/error/cut-json,
  client/error/empty,
  client/error/http-401,
  client/error/http-402-once,
  client/error/http-402,
  client/error/http-429,
  client/error/http-500,
  client/error/internal,
  client/error/invalid-once,
  client/error/no-reply,
  client/error/no-result,
  client/error/not-json,
  client/error/other-id-0.3,
  client/error/unknown-code,
  client/first-exchange,
  client/poll/auth-required,
  client/poll/canceled,
  client/poll/failed,
  client/poll/hiccup,
  client/poll/input,
  client/poll/long,
  client/poll/rejected,
  client/poll/submitted,
  client/poll/task-lost,
  client/poll/working,
  client/rules/accept,
  client/rules/camel-case,
  client/rules/capabilities,
  client/rules/content-type,
  client/rules/context-id,
  client/rules/credentials,
  client/rules/data-model,
  client/rules/ended-task,
  client/rules/envelope,
  client/rules/foreign-members,
  client/rules/fresh-ids,
  client/rules/interface,
  client/rules/json,
  client/rules/message-id,
  client/rules/method,
  client/rules/no-duplicate,
  client/rules/poll-end,
  client/rules/poll-pause,
  client/rules/role,
  client/rules/task-id,
  client/rules/token-origin,
  client/rules/token-place,
  client/rules/version,
  client/send/once,
  client/send/text,
  client/sse/bom,
  client/sse/charset,
  client/sse/comments,
  client/sse/cr,
  client/sse/crlf,
  client/sse/fields,
  client/sse/multi-line,
  client/sse/no-space,
  client/sse/split,
  client/sse/unicode-breaks,
  client/stream/append-unsaid,
  client/stream/append,
  client/stream/closed-then-failed,
  client/stream/closed,
  client/stream/ends-early,
  client/stream/equal-chunks,
  client/stream/error-event,
  client/stream/fails-late,
  client/stream/interleaved,
  client/stream/progress,
  client/stream/quiet,
  client/stream/replace,
  client/stream/reset,
  client/stream/seamless,
  client/stream/spaces,
  client/stream/unnamed,
  client/stream/whole-task,
  client/task/auth-required,
  client/task/canceled,
  client/task/failed-silently,
  client/task/failed-with-artifact,
  client/task/failed,
  client/task/input-keeps-artifacts,
  client/task/input-then-failed,
  client/task/input-twice,
  client/task/input,
  client/task/payment-asked,
  client/task/rejected,
  client/task/unknown-state]
