name: The text of each LLM reply has a part_id of its own
basis: {policy: "docs/gateway/api.md"}
requires: [extended-frames]
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {text: [Let me ask.], call: call_echo_say, with: {input: hello}}
      - reply: {text: [Done.]}
    response:
      body: {matches: '(?s)"part_id": ?"([^"]+)".*"part_id": ?"(?!\1")'}
