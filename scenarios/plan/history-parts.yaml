name: Every part of a history turn reaches the LLM
basis: {documented: "openapi.yaml, HistoryTurn"}
steps:
  - plan:
      question: Go on
      history:
        - {role: user, parts: [{type: text, text: alpha}, {type: text, text: beta}]}
        - {role: assistant, parts: [{type: text, text: gamma}, {type: text, text: delta}]}
    llm:
      - expect:
          messages:
            - {role: user, text: {matches: "(?s)alpha.*beta"}}
            - {role: assistant, text: {matches: "(?s)gamma.*delta"}}
            - {role: user}
        reply: Fine.
