name: The LLM gets the provider key, and never the client's token
basis: {documented: "Bindu's README, OPENROUTER_API_KEY"}
steps:
  - plan: {question: Hello}
    llm:
      - expect:
          headers: {authorization: "Bearer ${llm_key}", lacks: "${api_key}"}
          request: {lacks: "${api_key}"}
        reply: Hi
