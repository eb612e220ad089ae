name: The last allowed step offers no tools, so the plan ends in an answer
basis: {policy: "Bindu's gateway does this"}
requires: [loop-guard]
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Keep going, preferences: {max_steps: 3}}
    llm:
      - reply: {call: call_echo_say, with: {input: one}}
      - expect: {tools: {contains: call_echo_say}}
        reply: {call: call_echo_say, with: {input: two}}
      - expect: {tools: {count: 0}}
        reply: That is all.
    answer: That is all.
