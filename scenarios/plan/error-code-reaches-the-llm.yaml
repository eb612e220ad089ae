name: The code of an agent's demand for credentials reaches the LLM
basis: {documented: "Bindu's planner prompt: it asks the user when it sees -32009"}
tags: [D13]
agents:
  locked:
    kind: script
    replies:
      - error: {code: -32009, message: Token needed}
steps:
  - plan: {question: Ask locked}
    llm:
      - reply: {call: call_locked_say, with: {input: go}}
      - expect: {tool_result: {contains: "-32009"}}
        reply: It wants a token.
