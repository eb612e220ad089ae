name: prior_summary reaches the planner once at every step, with or without its marker, and is not sent back
basis: {documented: "openapi.yaml, PlanRequest.prior_summary, whose example has the marker"}
agents:
  echo: {kind: echo}
steps:
  - plan:
      question: Say hello
      history: []
      prior_summary: "[Prior session context, compacted]\n\nA trip to Lisbon.\n\nOrder 4417."
    llm:
      - expect: &once
          messages: {includes: [{role: user, text: {contains: "A trip to Lisbon.\n\nOrder 4417."}}]}
          body: {matches: '(?s)\A(?!.*Order 4417.*Order 4417)'}
        reply: {call: call_echo_say, with: {input: hello}}
      - expect: *once
        reply: Done.
    never: [compaction-summary]
    received:
      echo: [{text: hello}]
