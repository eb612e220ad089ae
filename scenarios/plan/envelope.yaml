name: An agent's answer reaches the LLM and the client inside the envelope
basis: {documented: "openapi.yaml, SSEEvent_TaskArtifact.content"}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect:
          tool_result: &envelope
            matches: '<remote_content [^>]*\bagent="echo"[^>]*>\s*echo: hello\s*</remote_content>'
            contains: verified="unknown"
        reply: Done.
    events:
      - task.artifact: {content: *envelope}
