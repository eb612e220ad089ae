format: 1
known_failures:
  client/answer/artifacts:
    reason: AgentTool gives the LLM only the last event's content, so earlier chunks and artifacts are lost
    cause: "A2A 1.0 JSONRPC streamed: answer.matches (?s)^(?!.?(Porto|Faro|Lagos).?\\1).?Porto.?Faro.?Lagos: does not match, got \"Lagos\""
  client/stream/append:
    reason: AgentTool gives the LLM only the last event's content, so earlier chunks and artifacts are lost
    cause: "A2A 1.0 JSONRPC streamed: answer.matches (?s)^(?!.?(Porto|Faro|Lagos).?\\1).?Porto.?Faro.?Lagos: does not match, got \"Lagos\""
  client/stream/replace:
    reason: AgentTool gives the LLM only the last event's content, so earlier chunks and artifacts are lost
    cause: "A2A 1.0 JSONRPC streamed: answer.matches (?s)^(?!.?(Porto|Faro|Lagos).?\\1).?Porto.?Faro.?Lagos: does not match, got \"Lagos\""
  client/task/failed:
    reason: AgentTool gives the LLM the status message alone, just as it does for a task that completed
    cause: "A2A 1.0 JSONRPC, JSONRPC streamed: outcome failure: the work was not done, and it cannot be told whether this says so, got \"The tide table cannot be read\""
  client/task/rejected:
    reason: AgentTool gives the LLM the status message alone, just as it does for a task that completed
    cause: "A2A 1.0 JSONRPC, JSONRPC streamed: outcome failure: the work was not done, and it cannot be told whether this says so, got \"The tide table cannot be read\""
checked: [
  client/speaks/1.0-jsonrpc, client/speaks/1.0-jsonrpc-stream,
  client/answer/artifacts,
  client/answer/in-status,
  client/answer/message,
  client/error/internal,
  client/first-exchange,
  client/stream/append,
  client/stream/replace,
  client/task/failed,
  client/task/rejected]
