name: The paywall pauses the plan, a payment resumes it, and works only once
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
              signature: "0xf25efb9b571208fc0b6208934598d69677519f8000dd94a12373aa90845be266719967a8ecb3fe613a33fbaf47396cfe63b80a18e0d31f034bbb30ae6f2b3e321c"
              authorization:
                from: "0x8c5DA1eD6e4a7F414F4c9012C35DEF4ca65bf683"
                to: ${offer.payTo}
                value: ${offer.amount}
                validAfter: "0"
                validBefore: "9999999999"
                nonce: "0x3333333333333333333333333333333333333333333333333333333333333333"
    llm:
      - reply: {call: call_echo_echo, with: {input: "hello"}}
      - expect: {tool_result: {contains: "echo: hello"}}
        reply: Done.
    frames:
      task.finished:
        - {state: completed, payment: {outcome: settled, receipts: [{success: true}]}}
  - plan:
      question: Once more
      agents:
        - {name: echo, endpoint: "@AGENT@", skills: [{id: echo}]}
      resume:
        echo:
          from: ${paused}
          payment:
            x402Version: 2
            accepted: ${offer}
            payload:
              signature: "0xf25efb9b571208fc0b6208934598d69677519f8000dd94a12373aa90845be266719967a8ecb3fe613a33fbaf47396cfe63b80a18e0d31f034bbb30ae6f2b3e321c"
              authorization:
                from: "0x8c5DA1eD6e4a7F414F4c9012C35DEF4ca65bf683"
                to: ${offer.payTo}
                value: ${offer.amount}
                validAfter: "0"
                validBefore: "9999999999"
                nonce: "0x3333333333333333333333333333333333333333333333333333333333333333"
    llm:
      - reply: {call: call_echo_echo, with: {input: "hello"}}
      - expect: {tool_result: {lacks: "echo: hello"}}
        reply: Done.
    frames:
      task.finished:
        - {state: failed, payment: {outcome: unknown}, error: {matches: "(?i)nonce"}}
