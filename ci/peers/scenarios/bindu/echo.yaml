name: Text beyond ASCII comes back whole from a task
basis: {policy: "Bindu's own agents work unchanged"}
steps:
  - plan:
      question: Ask the agent
      agents:
        - {name: echo, endpoint: "@AGENT@", skills: [{id: echo}]}
    llm:
      - reply: {call: call_echo_echo, with: {input: "Grüße, 世界 🌍"}}
      - expect: {tool_result: {contains: "echo: Grüße, 世界 🌍"}}
        reply: Done.
    frames:
      task.finished:
        - {state: completed}
