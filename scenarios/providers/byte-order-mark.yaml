name: A byte order mark does not hide the first chunk
basis: {spec: "WHATWG HTML 9.2.5"}
steps:
  - plan: {question: Say hello}
    llm:
      - reply:
          raw:
            - "\uFEFFdata: {\"choices\":[{\"index\":0,\"delta\":{\"content\":\"Hello\"}}]}\n\n"
            - "data: {\"choices\":[{\"index\":0,\"delta\":{},\"finish_reason\":\"stop\"}]}\n\n"
            - "data: [DONE]\n\n"
          bytes_per_write: 2
    answer: Hello
    events:
      - final: {stop_reason: stop}
