# Run it with `assay run`.
name: The user's message reaches the LLM, and its answer comes back
steps:
  - send: Say hello
    # What the mock LLM expects of each request, and how it replies. For a tool call, add a turn
    # before this one, such as `- reply: {call: forecast, with: {city: Rome}}`. If your agent
    # must end with a call, reply `{call: final_answer, with: {answer: Hello from the model.}}`.
    llm:
      - expect: {request: {contains: Say hello}}
        reply: Hello from the model.
    task: {state: completed} #if a2a
    answer: {contains: Hello from the model.}
