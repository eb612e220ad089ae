name: A resume of a later version than the gateway reads gets a 400
basis: {policy: "docs/gateway/payments.md"}
requires: [resume]
agents:
  shop: {kind: payment, form: state}
steps:
  - plan: {question: Get the report}
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
      - reply: Please pay first.
    events:
      - task.finished: {resume: {version: 1}}
    capture: {paused: events.task.finished.resume}

  - plan:
      question: Carry on
      resume:
        shop:
          from:
            version: 2
            state: "${paused.state}"
            task_id: "${paused.task_id}"
            endpoint: "${paused.endpoint}"
            path: "${paused.path}"
            dialect: "${paused.dialect}"
    status: 400
    response: {body: {detail: {contains: [resume.shop, version]}}}
    received:
      shop: {count: 0}
