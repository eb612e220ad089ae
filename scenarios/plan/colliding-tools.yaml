name: Two skills that give one tool id get 400
basis: {documented: "openapi.yaml, POST /plan 400"}
agents:
  a: {kind: echo, skill: b_say}
  a_b: {kind: echo}
steps:
  - plan: {question: Hello}
    status: 400
    response:
      body: {error: invalid_request}
