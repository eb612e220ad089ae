name: The LLM is not asked again before Retry-After has passed
basis: {spec: "RFC 9110 10.2.3"}
tags: [slow]
steps:
  # The deadline comes after the usual wait of 2 s, and long before the one that is asked for.
  - plan: {question: Hello, preferences: {timeout_ms: 2500}}
    llm:
      - reply: {status: 429, retry_after: 50}
    frames: {error: {count: {at_most: 1}}} # How a deadline ends the stream is not the subject.
