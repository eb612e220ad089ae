name: A listed variable that is not set fails the call, with nothing sent
basis: {documented: "openapi.yaml, PeerAuth"}
config:
  gateway: {agents: {allowedEnvVars: [AGENT_TOKEN]}}
agents:
  echo:
    kind: echo
    catalog: {auth: {type: bearer_env, envVar: AGENT_TOKEN}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - reply: Done.
    events:
      - task.finished: {state: failed}
    received: {echo: []}
