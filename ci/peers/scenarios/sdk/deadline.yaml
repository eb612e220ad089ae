name: A deadline ends a call whose task is still working
basis: {spec: "A2A, Cancel Task"}
# interop.py then asks the agent whether the task was canceled.
steps:
  - plan:
      question: Ask the agent
      preferences: {timeout_ms: 4000}
      agents:
        - {name: echo, endpoint: "@AGENT@", skills: [{id: echo}]}
    llm:
      - reply: {call: call_echo_echo, with: {input: wait for me}}
    events:
      - task.finished: {state: failed}
      - error
