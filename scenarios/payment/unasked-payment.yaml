name: A payment for a task that only asked a question gets a 400, and is not sent
basis: {policy: "docs/gateway/payments.md"}
requires: [resume]
agents:
  port:
    kind: script
    replies: [{state: input-required, message: "Which harbour?"}, Noon]
steps:
  - plan: {question: Get the tides}
    llm:
      - reply: {call: call_port_say, with: {input: tides}}
      - reply: Which harbour?
    capture: {paused: events.task.finished.resume}

  - plan:
      question: Faro
      resume: {port: {from: "${paused}", payment: {x402Version: 1, payload: {signature: "0x0123456789"}}}}
    status: 400
    response: {body: {error: invalid_request, detail: {contains: resume.port.payment}}}
    received:
      port: {count: 0}
