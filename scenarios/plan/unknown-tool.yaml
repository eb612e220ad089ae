name: A call to a tool that was not offered fails, and the LLM may try again
basis: {spec: "OpenAI Chat Completions: every call needs a tool message"}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {call: call_ghost_say, with: {input: hello}}
      - expect: {tool_result: {matches: '\w'}}
        reply: There is no such agent.
    frames:
      task.finished: {any_of: [[], [{state: failed}]]}
    received:
      echo: {count: 0}
