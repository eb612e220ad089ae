# Run it with `assay run scenarios`, and add --gateway-cmd to judge a gateway of your own. #if reference
# Run it with `assay run`. `assay run --bundled` runs the bundled suite. #if plan
name: An agent's answer reaches the LLM
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    # What the mock LLM expects of each request, and how it replies.
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {tool_result: {contains: "echo: hello"}}
        reply: It said hello.
    answer: It said hello.
