name: An agent whose own document vouches for it still fails against a pinned key
basis: {policy: Only a pinned key does not depend on what the agent says of itself}
requires: [pinned-key]
tags: [D18]
agents:
  echo:
    kind: echo
    signs: true
    catalog: {trust: {verifyDID: true, pinnedKey: FAe4sisG95oZ42w7buUn5qEE4TAnfTTFPiguZUHmhiF}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {request: {lacks: "echo: hello"}}
        reply: Done.
    events:
      - task.finished: {state: failed, signatures: {ok: false, signed: 1, verified: 0}}
