name: requireSignature alone turns checking on, and lets a signed answer through
basis: {policy: Leaving a signature out must not be a way to pass the check}
requires: [pinned-key]
tags: [D18]
agents:
  echo:
    kind: echo
    signs: true
    catalog: {trust: {requireSignature: true}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {tool_result: {contains: ['verified="yes"', "echo: hello"]}}
        reply: Done.
    events:
      - task.finished: {state: completed, signatures: {ok: true, verified: 1}}
