name: With GATEWAY_CONFIG set, gateway.config.json is not read
basis: {policy: "Bindu's config loader does this"}
requires: [bindu-details]
config: {instructions: [From the named file.]}
files:
  gateway.config.json: '{"instructions": ["From the working directory."]}'
steps:
  - plan: {question: Hello}
    llm:
      - expect: {system: {contains: From the named file., lacks: From the working directory.}}
        reply: Hi.
