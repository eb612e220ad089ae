name: A stream may not be cached
basis: {policy: "Bindu's gateway says so, for the sake of proxies"}
requires: [bindu-details]
steps:
  - plan: {question: Hello}
    llm:
      - reply: Hi
    response:
      headers:
        cache-control: {contains: no-cache}
