name: A real agent's task is polled to its end, and its artifact reaches the LLM and the client
basis: {documented: "openapi.yaml: task.artifact carries the agent's output in a remote_content envelope"}
agents:
  echo: {kind: replay, fixture: bindu-completed, skill: echo, live_origin: false}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {call: call_echo_echo, with: {input: hello}}
      - expect: {tool_result: {contains: [<remote_content, 'agent="echo"', "echo: hello"]}}
        reply: It said hello.
    events:
      - task.artifact: {agent: echo, content: {contains: "echo: hello"}}
    frames:
      task.finished: [{agent: echo, state: completed}]
    received:
      echo: [{text: hello}]
    polls: {echo: 1}
    answer: It said hello.
