name: A plan that outlasts the drain ends with an error, and its task is reported and cancelled
basis: {policy: Neither the client nor the agent is left waiting}
requires: [operation]
config: {gateway: {limits: {drainMs: 0}}}
agents:
  slow: {kind: script, replies: [{state: working}, {state: working, wait_for: meanwhile}, {state: working}]}
steps:
  - plan: {question: Ask slow}
    llm:
      - reply: {call: call_slow_say, with: {input: go}}
    meanwhile:
      - signal: TERM
    events:
      - task.finished: {agent: slow, state: failed}
      - error: {usage: {inputTokens: 10}}
    cancels: {slow: 1}
