name: A prior_summary that comes with its marker is not marked again
basis: {policy: "Clients copy the example in Bindu's openapi.yaml, which has the marker"}
requires: [hardening]
steps:
  - plan:
      question: And then?
      history: []
      prior_summary: "[Prior session context, compacted]\n\nA trip to Lisbon."
    llm:
      - expect:
          messages:
            - {role: user, text: "[Prior session context, compacted]\n\nA trip to Lisbon."}
            - {text: "And then?"}
        reply: The ferry.
