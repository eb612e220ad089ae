name: A history cannot hold a tool result, so no cut can part one from its call
basis: {documented: "openapi.yaml, PlanRequest.history: the role is user or assistant"}
steps:
  - request:
      body:
        question: Thanks.
        history:
          - {role: user, parts: [{type: text, text: Echo two.}]}
          - {role: tool, tool_call_id: tc2, parts: [{type: text, text: two}]}
    status: 400
    response:
      body: {error: invalid_request}
