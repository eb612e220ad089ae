name: A call that a real paywall paused completes once it is resumed with a payment
basis: {policy: "A Bindu agent takes a version 2 payment in X-PAYMENT, on a new message"}
requires: [pause, resume]
agents:
  echo: {kind: replay, fixture: bindu-paywall, skill: echo, live_origin: false}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {call: call_echo_echo, with: {input: hello}}
      - reply: It wants a payment.
    events:
      - task.finished: {state: payment-required, payment: {form: http-402}}
    capture:
      paused: events.task.finished.resume
      offer: events.task.finished.payment.required.accepts.0
  - plan:
      question: I have paid
      resume:
        echo:
          from: ${paused}
          payment: {x402Version: 2, accepted: "${offer}", payload: {signature: "0x5167"}}
    llm:
      - reply: {call: call_echo_echo, with: {input: hello}}
      - expect: {tool_result: {contains: "echo: hello"}}
        reply: It said hello.
    events:
      - task.finished: {state: completed}
    received:
      echo: [{headers: {x-payment: {absent: false}}}]
