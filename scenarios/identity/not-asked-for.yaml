name: Without verifyDID nothing is verified, and nothing claims to be
basis: {documented: "openapi.yaml, PeerTrust and PlanSignatures"}
agents:
  echo:
    kind: echo
    signs: tampered
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {tool_result: {contains: ['verified="unknown"', "echo: hello"]}}
        reply: Done.
    events:
      - task.finished: {state: completed, signatures: {any_of: [{absent: true}, null]}}
