name: Two skills that give one tool id get a 400 that names both
basis: {policy: "Bindu's gateway says which they are"}
requires: [bindu-details]
agents:
  a.b: {kind: echo}
  a_b: {kind: echo}
steps:
  - plan: {question: Hello}
    status: 400
    response:
      body: {error: invalid_request, detail: {contains: [call_a_b_say, a.b/say, a_b/say]}}
