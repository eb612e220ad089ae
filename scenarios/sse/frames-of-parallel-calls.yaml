name: Calls of one step each have their own task_id, agent, input and result
basis: {documented: "openapi.yaml, SSEEvent_TaskStarted.task_id"}
agents:
  slow: {kind: script, skill: look_up, replies: [{state: submitted}, {state: working}, Slow answer]}
  echo: {kind: echo}
steps:
  - plan: {question: Ask three times}
    llm:
      - reply:
          - {call: call_slow_look_up, with: {input: one}}
          - {call: call_echo_say, with: {input: two}}
          - {call: call_echo_say, with: {input: three}}
      - expect:
          tool_calls:
            count: 3
            includes:
              - {with: {input: one}, result: {contains: Slow answer}}
              - {with: {input: two}, result: {contains: "echo: two"}}
              - {with: {input: three}, result: {contains: "echo: three"}}
        reply: Done.
    tasks:
      count: 3
      each: {state: completed}
      includes:
        - agent: slow
          skill: look_up
          agent_did: "${agents.slow.did}"
          input: {input: one}
          content: {contains: ['agent="slow"', Slow answer]}
        - {agent: echo, agent_did: "${agents.echo.did}", input: {input: two}, content: {contains: "echo: two"}}
        - {agent: echo, agent_did: "${agents.echo.did}", input: {input: three}, content: {contains: "echo: three"}}
