name: The signature that a real Bindu agent made verifies against its recorded DID document
basis: {documented: "openapi.yaml, PeerTrust and PlanSignatures"}
agents:
  echo:
    kind: replay
    live_origin: false
    fixture: bindu-completed
    catalog:
      trust:
        verifyDID: true
        pinnedDID: did:bindu:assay_at_example_com:echo:58722c4b-bedf-f966-45fc-1f8105a71108
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {tool_result: {contains: ['verified="yes"', "echo: hello"]}}
        reply: Done.
    events:
      - task.finished: {state: completed, signatures: {ok: true, signed: 1, verified: 1, unsigned: 0}}
