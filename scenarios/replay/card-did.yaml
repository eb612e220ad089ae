name: The DID in a real agent's card is reported as observed
basis: {documented: "openapi.yaml: agent_did and agent_did_source"}
agents:
  echo: {kind: replay, fixture: bindu-completed, skill: echo, live_origin: false}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {call: call_echo_echo, with: {input: hello}}
      - reply: It said hello.
    events:
      - task.finished:
          agent_did: did:bindu:assay_at_example_com:echo:58722c4b-bedf-f966-45fc-1f8105a71108
          agent_did_source: observed
