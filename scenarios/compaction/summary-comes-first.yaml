name: prior_summary is a marked user turn at the head of the history
basis: {documented: "openapi.yaml, PlanRequest.prior_summary"}
steps:
  - plan:
      question: And then?
      prior_summary: A trip to Lisbon.
      history:
        - {role: user, parts: [{type: text, text: Book a hotel}]}
        - {role: assistant, parts: [{type: text, text: Booked.}]}
    llm:
      - expect:
          messages:
            - {role: user, text: "[Prior session context, compacted]\n\nA trip to Lisbon."}
            - {text: Book a hotel}
            - {text: Booked.}
            - {text: "And then?"}
        reply: The ferry.
