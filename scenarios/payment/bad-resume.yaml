name: A resume that the gateway did not issue gets a 400 that names its place
basis: {policy: "docs/gateway/payments.md"}
requires: [resume]
agents:
  shop: {kind: payment, form: state}
steps:
  - plan: {question: Carry on, resume: {shop: {from: {made: up}}}}
    status: 400
    response: {body: {error: invalid_request, detail: {contains: resume.shop}}}
