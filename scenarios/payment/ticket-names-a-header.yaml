name: A resume cannot have its payment sent in a header of its own choosing
basis: {policy: "docs/gateway/payments.md"}
requires: [resume]
agents:
  shop: {kind: payment, form: http-402}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Please pay first.
    capture: {paused: events.task.finished.resume}

  - pay: {agent: shop, as: payment}

  - plan:
      question: I have paid
      resume:
        shop:
          payment: "${payment}"
          from:
            version: "${paused.version}"
            state: "${paused.state}"
            task_id: "${paused.task_id}"
            endpoint: "${paused.endpoint}"
            path: "${paused.path}"
            dialect: "${paused.dialect}"
            payment_header: Authorization
    status: 400
    response: {body: {detail: {contains: [resume.shop, payment_header]}}}
    received:
      shop: {count: 0}
