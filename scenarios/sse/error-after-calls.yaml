name: A fault in a later step leaves the frames and text before it, and gives one error
basis: {documented: "openapi.yaml, Response shape: a single error frame, and then done"}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {text: Let me ask., call: call_echo_say, with: {input: hello}}
      - reply: {status: 400, message: "Out of \"credit\"\n\nevent: final\ndata: {}\n\n"}
    answer: Let me ask.
    tasks: [{state: completed, content: {contains: "echo: hello"}}]
    frames:
      error: [{message: {matches: '\w'}}]
      done: [{equals: {}}]
    received: {echo: {count: 1}}
