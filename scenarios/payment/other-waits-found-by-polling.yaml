name: Polling stops when it finds input-required or auth-required
basis: {documented: "openapi.yaml, A2A protocol pass-through"}
agents:
  port: {kind: script, replies: [{state: working}, {state: input-required, text: "Which harbour?"}]}
  bank: {kind: script, replies: [{state: working}, {state: auth-required, text: Sign in at the desk}]}
steps:
  - plan: {question: Get the tides}
    llm:
      - reply: {call: call_port_say, with: {input: tides}}
      - expect: {tool_result: {contains: "Which harbour?"}}
        reply: Which harbour?
    polls: {port: 1}
    cancels: {port: 0}
  - plan: {question: Get the balance}
    llm:
      - reply: {call: call_bank_say, with: {input: balance}}
      - expect: {tool_result: {contains: Sign in at the desk}}
        reply: Please sign in.
    polls: {bank: 1}
    cancels: {bank: 0}
