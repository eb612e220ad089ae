name: CR ends a line, and a CRLF that is cut in two ends only one
basis: {spec: "WHATWG HTML 9.2.5"}
steps:
  # The wait makes sure that the LF comes in another read than its CR.
  - plan: {question: Say hello}
    llm:
      - reply:
          raw:
            - "data: {\"choices\":[{\"index\":0,\"delta\":{\"content\":\"First. The tide comes in twice a day, and \
              goes out twice a day, in every harbour on this coast, and it has done so for as long as anyone can tell. \
              The tables give the hour and the height for each day of the year, and the pilots know them by heart.\\n\"}}]}\r\r\
              data: {\"choices\":[{\"index\":0,\"delta\":{\"content\":\"Hel\"}}]}\r\rdata: {\"choices\":\r"
            - {wait_for: text.delta}
            - "\ndata: [{\"index\":0,\"delta\":{\"content\":\"lo\"}}]}\r\n\r\n"
            - "data: {\"choices\":[{\"index\":0,\"delta\":{},\"finish_reason\":\"stop\"}]}\r\r"
            - "data: [DONE]\n\n"
    answer: {matches: '\AFirst\..*heart\.\nHello\z'}
    events:
      - final: {stop_reason: stop}
