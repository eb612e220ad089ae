name: A reply that is one JSON object may start with a byte order mark
basis: {spec: "RFC 8259, 8.1: a parser may ignore a byte order mark"}
requires: [tolerant-llm]
steps:
  - plan: {question: Hello}
    llm:
      - reply:
          raw: "\uFEFF{\"choices\":[{\"message\":{\"content\":\"Hi\"},\"finish_reason\":\"stop\"}]}"
          bytes_per_write: 1
    answer: Hi
