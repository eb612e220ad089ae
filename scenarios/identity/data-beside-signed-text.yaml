name: Data beside a valid part is not passed off as verified
basis: {policy: The envelope's word is about all that the envelope holds}
requires: [hardening]
tags: [D25]
agents:
  echo:
    kind: script
    signs: true
    replies:
      - parts: [{kind: text, text: The price}, {kind: data, data: {price: unsigned-figure}}]
    catalog: {trust: {verifyDID: true, pinnedDID: "${agents.echo.did}"}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {tool_result: {contains: unsigned-figure, lacks: 'verified="yes"'}}
        reply: Done.
    events:
      - task.finished: {state: completed, signatures: {ok: true, signed: 1, verified: 1, unsigned: 1}}
