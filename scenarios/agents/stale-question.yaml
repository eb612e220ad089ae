name: A task that still shows the question just answered is polled, and does not pause again
basis: {policy: "docs/gateway/planner.md"}
requires: [a2a-1.0, resume, extended-frames]
agents:
  port:
    kind: script
    dialect: "1.0"
    replies:
      - state: input-required
        task:
          status:
            message: &question {messageId: q1, role: ROLE_AGENT, parts: [{text: "Which harbour?"}]}
      - state: input-required
        task:
          status: {message: *question}
          history: [*question, {messageId: a1, role: ROLE_USER, parts: [{text: Faro}]}]
      - Noon
steps:
  - plan: {question: Get the tides}
    llm:
      - reply: {call: call_port_say, with: {input: tides}}
      - reply: Which harbour?
    capture: {paused: events.task.finished.resume}

  - plan: {question: Faro, resume: {port: {from: "${paused}"}}}
    llm:
      - reply: {call: call_port_say, with: {input: Faro}}
      - expect: {tool_result: {contains: Noon}}
        reply: At noon.
    received: {port: {count: 1}}
    events:
      - task.finished: {state: completed}
