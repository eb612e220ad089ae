name: The frames of one plan's calls stay out of the stream of another that runs beside it
basis: {documented: "Bindu's postmortem sse-cross-contamination"}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Slow one}
    llm:
      - reply: {call: call_echo_say, with: {input: before}}
      - reply: {wait_for: meanwhile, call: call_echo_say, with: {input: after}}
      - reply: Slow answer
    meanwhile:
      - plan: {question: Quick one}
        llm:
          - reply: {call: call_echo_say, with: {input: between}}
          - reply: {text: Quick answer, usage: {prompt: 1000, completion: 1}}
        tasks: [{content: {contains: between}}]
        answer: Quick answer
      - plan: {question: Failing one}
        llm: [{reply: {status: 400, message: Out of credit}}]
        events: [error]
      - plan: {question: Leaving one}
        leave_after: {llm_requests: 1}
        llm: [{reply: {then: hang}, abandoned: true}]
    tasks: [{content: {contains: before}}, {content: {contains: after}}]
    answer: Slow answer
    events:
      - final: {usage: {inputTokens: 30}}
