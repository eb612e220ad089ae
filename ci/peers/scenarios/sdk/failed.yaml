name: A failed task's reason reaches the LLM
basis: {policy: "A failure is reported with its reason"}
steps:
  - plan:
      question: Ask the agent
      agents:
        - {name: echo, endpoint: "@AGENT@", skills: [{id: echo}]}
    llm:
      - reply: {call: call_echo_echo, with: {input: "fail now"}}
      - expect: {tool_result: {contains: "failed on request"}}
        reply: Done.
    frames:
      task.finished:
        - {state: failed, a2a_state: failed}
