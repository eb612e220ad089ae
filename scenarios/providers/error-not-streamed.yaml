name: A plain JSON error under status 200 gives the provider's words
basis: {policy: "Providers answer so even when a stream was asked for"}
requires: [tolerant-llm]
steps:
  - plan: {question: Say hello}
    llm:
      - reply:
          raw: '{"error":{"code":402,"message":"The account is empty"}}'
    events:
      - error: {message: {contains: The account is empty}}
