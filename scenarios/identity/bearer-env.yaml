name: bearer_env sends the value of a variable that the operator has listed
basis: {documented: "openapi.yaml, PeerAuth"}
config:
  gateway: {agents: {allowedEnvVars: [AGENT_TOKEN]}}
env: {AGENT_TOKEN: agent-secret}
agents:
  echo:
    kind: echo
    demands_token: agent-secret
    catalog: {auth: {type: bearer_env, envVar: AGENT_TOKEN}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {request: {lacks: agent-secret}}
        reply: Done.
    events:
      - task.finished: {state: completed}
    response: {body: {lacks: agent-secret}}
