name: Calls are run even if the finish reason is stop
basis: {policy: "Some providers never say tool_calls"}
requires: [bindu-details]
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say two things}
    llm:
      - reply:
          calls:
            - {call: call_echo_say, with: {input: high tide}}
            - {call: call_echo_say, with: {input: low tide}}
          finish: stop
      - expect:
          tool_results: {count: 2}
          body:
            messages:
              includes:
                - {tool_call_id: call_1, content: {contains: "echo: high tide"}}
                - {tool_call_id: call_2, content: {contains: "echo: low tide"}}
        reply: Both said.
    received:
      echo: {count: 2, includes: [{text: high tide}, {text: low tide}]}
    answer: Both said.
