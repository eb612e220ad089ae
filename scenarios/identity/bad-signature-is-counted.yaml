name: Changed text and another key's signature are both reported as not verified
basis: {documented: "openapi.yaml, PlanSignatures"}
agents:
  changed:
    kind: echo
    signs: tampered
    catalog: {trust: {verifyDID: true, pinnedDID: "${agents.changed.did}"}}
  stranger:
    kind: echo
    signs: other-key
    catalog: {trust: {verifyDID: true, pinnedDID: "${agents.stranger.did}"}}
steps:
  - plan: {question: Ask both}
    llm:
      - reply:
          - {call: call_changed_say, with: {input: hello}}
          - {call: call_stranger_say, with: {input: hello}}
      - expect: {tool_result: {lacks: 'verified="yes"'}}
        reply: Done.
    frames:
      task.finished: {count: 2, each: {signatures: {ok: false, signed: 1, verified: 0}}}
