name: Arguments of the wrong type never reach the agent
basis: {documented: "openapi.yaml, SkillRequest.inputSchema: input is a string"}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say seven}
    llm:
      - reply: {call: call_echo_say, with: {input: 7}}
      - reply: That went wrong.
    events:
      - task.finished: {state: failed}
    received:
      echo: {count: 0}
