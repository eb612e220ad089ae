name: Results that take a running plan over the threshold stay with their calls
basis: {spec: "OpenAI Chat Completions: a tool message answers a call just before it"}
agents:
  echo: {kind: echo}
steps:
  # 89,598 tokens by the estimate: the first step passes the threshold of 89,600.
  - plan: {question: Echo one and two}
    filler_history: {turns: 6, chars_each: 59732}
    llm:
      - reply:
          - {call: call_echo_say, with: {input: one}}
          - {call: call_echo_say, with: {input: two}}
      - when: {tools: {count: 0}}
        optional: true
        reply: A trip.
      - when: {tools: {contains: call_echo_say}, tool_results: {count: 2}}
        expect: {tool_result: {contains: ["echo: one", "echo: two"]}}
        reply: Both came back.
    answer: Both came back.
