name: With requireSignature an answer stripped of its signature fails, and nobody sees it
basis: {policy: Leaving a signature out must not be a way to pass the check}
requires: [pinned-key]
tags: [D18]
agents:
  echo:
    kind: script
    replies: [forged words]
    catalog: {trust: {pinnedKey: "${agents.echo.key}", requireSignature: true}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {request: {lacks: forged words}}
        reply: Done.
    events:
      - task.artifact: {content: {lacks: forged words}}
      - task.finished: {state: failed, signatures: {ok: false, signed: 0}}
