name: A payment that the facilitator turns down is reported as refused
basis: {policy: "A Bindu agent takes a version 2 payment in X-PAYMENT, on a new message"}
steps:
  - plan:
      question: Ask the agent
      agents:
        - {name: echo, endpoint: "@AGENT@", skills: [{id: echo}]}
    llm:
      - reply: {call: call_echo_echo, with: {input: "hello"}}
      - expect: {tool_result: {contains: ["10000", "0x1111111111111111111111111111111111111111"]}}
        reply: Done.
    frames:
      task.finished:
        - {state: payment-required, payment: {form: http-402}}
    capture:
      paused: events.task.finished.resume
      offer: events.task.finished.payment.required.accepts.0
  - plan:
      question: I have paid
      agents:
        - {name: echo, endpoint: "@AGENT@", skills: [{id: echo}]}
      resume:
        echo:
          from: ${paused}
          payment:
            x402Version: 2
            accepted: ${offer}
            payload:
              signature: "0x557adfb71914d3c6e2b63713346733fffb1e123f4d9fb3f875d0cc552ada159a636ed208071fb730c2cb6b00a136ea2893eaf79377e1e0649e337e3d88293a7b1b"
              authorization:
                from: "0x8c5DA1eD6e4a7F414F4c9012C35DEF4ca65bf683"
                to: ${offer.payTo}
                value: "1"
                validAfter: "0"
                validBefore: "9999999999"
                nonce: "0x4444444444444444444444444444444444444444444444444444444444444444"
    llm:
      - reply: {call: call_echo_echo, with: {input: "hello"}}
      - expect: {tool_result: {lacks: "echo: hello"}}
        reply: Done.
    frames:
      task.finished:
        - {state: failed, payment: {outcome: refused}, error: {matches: "authorization_value_mismatch"}}
