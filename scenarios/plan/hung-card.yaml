name: A card that never comes does not stop the plan
basis: {documented: "openapi.yaml, AgentDIDSource"}
tags: [slow]
agents:
  echo: {kind: echo, card: hang}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {tool_result: {contains: "echo: hello"}}
        reply: Done.
