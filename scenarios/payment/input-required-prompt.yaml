name: An agent's question reaches the LLM, and its task is left alone
basis: {documented: "openapi.yaml, SSEEvent_TaskFinished.state"}
tags: [D1]
agents:
  port:
    kind: script
    replies:
      - {state: input-required, message: "Which harbour?"}
steps:
  - plan: {question: Get the tides}
    llm:
      - reply: {call: call_port_say, with: {input: tides}}
      - expect: {tool_result: {contains: "Which harbour?"}}
        reply: Which harbour?
    polls: {port: 0}
    cancels: {port: 0}
