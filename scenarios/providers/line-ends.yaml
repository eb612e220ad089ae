name: CR ends a line, and a CRLF that is cut in two ends only one
basis: {spec: "WHATWG HTML 9.2.5"}
steps:
  - plan: {question: Say hello}
    llm:
      - reply:
          raw:
            - "data: {\"choices\":[{\"index\":0,\"delta\":{\"content\":\"Hel\"}}]}\r\rdata: {\"choices\":\r"
            - {wait_for: text.delta}
            - "\ndata: [{\"index\":0,\"delta\":{\"content\":\"lo\"}}]}\r\n\r\n"
            - "data: {\"choices\":[{\"index\":0,\"delta\":{},\"finish_reason\":\"stop\"}]}\r\r"
            - "data: [DONE]\n\n"
    answer: Hello
    events:
      - final: {stop_reason: stop}
