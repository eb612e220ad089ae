name: Each step shows the LLM its own earlier text, calls and results
basis: {documented: "openapi.yaml: results feed back into the LLM"}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say two things}
    llm:
      - reply: {text: First., call: call_echo_say, with: {input: one}}
      - reply: {text: Second., call: call_echo_say, with: {input: two}}
      - expect:
          messages:
            - {role: user, text: Say two things}
            - {role: assistant, text: {contains: First.}}
            - {role: tool, text: {contains: "echo: one"}}
            - {role: assistant, text: {contains: Second.}}
            - {role: tool, text: {contains: "echo: two"}}
        reply: Done.
