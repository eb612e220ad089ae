name: The agent refuses a call with no credentials
basis: {documented: "openapi.yaml, auth of type did_signed"}
steps:
  - plan:
      question: Ask the agent
      agents:
        - {name: echo, endpoint: "@AGENT@", skills: [{id: echo}]}
    llm:
      - reply: {call: call_echo_echo, with: {input: "hello"}}
      - expect: {tool_result: {lacks: "echo: hello"}}
        reply: Done.
    frames:
      task.finished:
        - {state: failed, error: {contains: "401"}}
