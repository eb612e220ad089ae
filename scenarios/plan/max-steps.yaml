name: The LLM is asked no more than max_steps times, though it goes on calling
basis: {documented: "openapi.yaml, PlanPreferences.max_steps"}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Keep going, preferences: {max_steps: 3}}
    llm:
      - reply: {call: call_echo_say, with: {input: one}}
      - expect: {tools: {contains: call_echo_say}}
        reply: {call: call_echo_say, with: {input: two}}
      - reply: {text: One more., call: call_echo_say, with: {input: three}}
    events:
      - final: {stop_reason: tool-calls}
