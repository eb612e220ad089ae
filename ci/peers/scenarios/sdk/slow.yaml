name: A slow task is polled to its end
basis: {spec: "A2A, Get Task"}
steps:
  - plan:
      question: Ask the agent
      agents:
        - {name: echo, endpoint: "@AGENT@", skills: [{id: echo}]}
    llm:
      - reply: {call: call_echo_echo, with: {input: "slow hello"}}
      - expect: {tool_result: {contains: "echo: slow hello"}}
        reply: Done.
    frames:
      task.finished:
        - {state: completed}
