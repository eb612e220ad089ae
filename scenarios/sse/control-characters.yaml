name: Quotes, backslashes and control characters in the answer survive
basis: {spec: "RFC 8259 section 7"}
steps:
  - plan: {question: Show me escapes}
    llm:
      - reply: &text "\"quoted\" back\\slash\ttab \e[0m nul\0after"
    answer: *text
