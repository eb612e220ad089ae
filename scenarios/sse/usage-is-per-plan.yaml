name: A step that reports no usage takes nothing from the sum, and the next plan starts from none
basis: {documented: "openapi.yaml, PlanUsage"}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello, session_id: "same-${run}"}
    llm:
      - reply: {call: call_echo_say, with: {input: one}, usage: {prompt: 70000, completion: 20, cached: 3}}
      - reply: {call: call_echo_say, with: {input: two}, usage: {prompt: 1000, completion: 100}}
      - reply: {text: Done., usage: false}
    events:
      - final: {usage: {inputTokens: 71000, outputTokens: 120, totalTokens: 71120, cachedInputTokens: 3}}
  - plan: {question: Hello, session_id: "same-${run}"}
    llm:
      - reply: {text: It was a dark and, finish: length, usage: {prompt: 7, completion: 2}}
    events:
      - final: {usage: {inputTokens: 7, outputTokens: 2, totalTokens: 9}}
