name: Line ends and SSE field names in the answer stay text
basis: {spec: "WHATWG HTML 9.2.6: a blank line ends an event"}
steps:
  - plan: {question: Show me an event}
    llm:
      - reply: &text "one\n\nevent: done\ndata: {}\n\ntwo\r\n\r\n: three\r"
    answer: *text
