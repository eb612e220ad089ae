name: A token that an agent quotes in its refusal reaches neither the LLM, the client nor the log
basis: {policy: The operator's token is for the agent alone}
requires: [hardening]
tags: [D9]
config:
  gateway: {agents: {allowedEnvVars: [AGENT_TOKEN]}}
env: {AGENT_TOKEN: agent-secret}
agents:
  echo:
    kind: script
    replies: [{status: 401, body: The token agent-secret has expired}]
    catalog: {auth: {type: bearer_env, envVar: AGENT_TOKEN}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {request: {lacks: agent-secret}, tool_result: {contains: has expired}}
        reply: Done.
    events:
      - task.finished: {state: failed}
    response: {body: {lacks: agent-secret}}
    log: {lacks: agent-secret}
