name: An agent's JSON-RPC error fails that call, and the plan goes on
basis: {documented: "openapi.yaml, SSEEvent_TaskFinished"}
agents:
  broken:
    kind: script
    replies:
      - error: {code: -32603, message: The disk is full}
steps:
  - plan: {question: Ask broken}
    llm:
      - reply: {call: call_broken_say, with: {input: go}}
      - expect: {tool_result: {contains: The disk is full}}
        reply: It failed.
    events:
      - task.finished: {state: failed, error: {matches: '\w'}}
      - final
