name: The deltas hold each step's text once, and nothing of the calls or their results
basis: {documented: "openapi.yaml, SSEEvent_TextDelta"}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say two things}
    llm:
      - reply: {text: First., call: call_echo_say, with: {input: one}}
      - reply: {call: call_echo_say, with: {input: two}}
      - reply: {text: Third., call: call_echo_say, with: {input: three}}
      - reply: Done.
    answer: {matches: '\AFirst\.\s*Third\.\s*Done\.\z'}
