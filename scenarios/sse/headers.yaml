name: A plan is answered as an uncached event stream
basis: {documented: "openapi.yaml, Response shape"}
steps:
  - plan: {question: Hello}
    llm:
      - reply: Hi
    response:
      headers:
        content-type: {contains: text/event-stream}
        cache-control: {contains: no-cache}
