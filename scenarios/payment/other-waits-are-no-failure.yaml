name: A task that waits for input or a sign-in is no failure, and is left alone
basis: {documented: "openapi.yaml, SSEEvent_TaskFinished.state"}
agents:
  port: {kind: script, replies: [{state: input-required, text: "Which harbour?"}]}
  bank: {kind: script, replies: [{state: auth-required, text: Sign in at the desk}]}
steps:
  - plan: {question: Get the tides}
    llm:
      - reply: {call: call_port_say, with: {input: tides}}
      - expect: {tool_result: {contains: "Which harbour?"}}
        reply: Which harbour?
    events:
      - task.finished: {state: {any_of: [completed, input-required]}, error: {absent: true}}
      - final: {stop_reason: stop}
    received: {port: {count: 1}}
    polls: {port: 0}
    cancels: {port: 0}

  - plan: {question: Get the balance}
    llm:
      - reply: {call: call_bank_say, with: {input: balance}}
      - expect: {tool_result: {contains: Sign in at the desk}}
        reply: Please sign in.
    events:
      - task.finished: {state: {any_of: [completed, auth-required]}, error: {absent: true}}
      - final: {stop_reason: stop}
    received: {bank: {count: 1}}
    polls: {bank: 0}
    cancels: {bank: 0}
