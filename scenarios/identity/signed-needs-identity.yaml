name: did_signed fails on a gateway with no identity, with nothing sent
basis: {documented: "openapi.yaml, PeerAuth"}
agents:
  echo:
    kind: echo
    catalog: {auth: {type: did_signed}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - reply: Done.
    events:
      - task.finished: {state: failed}
    received: {echo: []}
