name: Text that fails verification never reaches the LLM
basis: {policy: Forged text must not steer the LLM}
requires: [hardening]
tags: [D18, D25]
agents:
  changed:
    kind: echo
    signs: tampered
    catalog: {trust: {verifyDID: true, pinnedDID: "${agents.changed.did}"}}
  stranger:
    kind: echo
    signs: other-key
    catalog: {trust: {verifyDID: true, pinnedDID: "${agents.stranger.did}"}}
  impostor:
    kind: echo
    signs: true
    did_document: other-id
    catalog: {trust: {verifyDID: true, pinnedDID: "${agents.impostor.did}"}}
steps:
  - plan: {question: Ask all three}
    llm:
      - reply:
          - {call: call_changed_say, with: {input: hello}}
          - {call: call_stranger_say, with: {input: hello}}
          - {call: call_impostor_say, with: {input: hello}}
      - expect: {request: {lacks: "echo: hello"}}
        reply: Done.
