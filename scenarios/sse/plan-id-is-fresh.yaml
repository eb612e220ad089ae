name: Each plan has a plan_id of its own, also under one session id
basis: {documented: "openapi.yaml, SSEEvent_Plan"}
tags: [D10]
steps:
  - plan: {question: Hello, session_id: "same-${run}"}
    llm: [{reply: Hi}]
    events:
      - plan: {session_id: {matches: .}}
    capture: {plan: events.plan.plan_id}
  - plan: {question: Hello again, session_id: "same-${run}"}
    llm: [{reply: Hi}]
    events:
      - session: {external_session_id: "same-${run}"}
      - plan: {plan_id: {matches: '^(?!${plan}$)'}}
