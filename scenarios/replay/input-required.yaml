name: A real agent's question, which is only in its history, reaches the LLM and the client
basis: {documented: "openapi.yaml: a waiting task's prompt is in task.artifact.content"}
tags: [D1]
agents:
  echo: {kind: replay, fixture: bindu-input-required, skill: echo, live_origin: false}
steps:
  - plan: {question: What is the weather}
    llm:
      - reply: {call: call_echo_echo, with: {input: ask me something}}
      - expect: {tool_result: {contains: "Which city?"}}
        reply: It needs a city.
    events:
      - task.artifact: {content: {contains: "Which city?"}}
    never:
      - task.finished: {state: failed}
    received:
      echo: {count: 1}
    polls: {echo: 1}
    cancels: {echo: 0}
