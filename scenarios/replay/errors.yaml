name: A real agent's JSON-RPC error under HTTP 500 fails the call, and the plan goes on
basis: {documented: "openapi.yaml: a failed task.finished carries the error"}
agents:
  echo: {kind: replay, fixture: bindu-errors, skill: echo, live_origin: false}
steps:
  - plan: {question: Try it}
    llm:
      - reply: {call: call_echo_echo, with: {input: this task has ended}}
      - expect: {tool_result: {contains: internal server error occurred}}
        reply: The agent had an error.
    events:
      - task.finished: {agent: echo, state: failed, error: {matches: '\w'}}
    polls: {echo: 0}
    answer: The agent had an error.
