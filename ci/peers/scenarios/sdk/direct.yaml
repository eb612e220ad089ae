name: A Message in place of a Task is the answer
basis: {spec: "A2A, Send Message"}
steps:
  - plan:
      question: Ask the agent
      agents:
        - {name: echo, endpoint: "@AGENT@", skills: [{id: echo}]}
    llm:
      - reply: {call: call_echo_echo, with: {input: "direct hello"}}
      - expect: {tool_result: {contains: "echo: direct hello"}}
        reply: Done.
    frames:
      task.finished:
        - {state: completed}
