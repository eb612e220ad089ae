name: A forged artifact is withheld also from a task that is input-required
basis: {policy: Forged text must not steer the LLM}
requires: [hardening]
tags: [D25]
agents:
  echo:
    kind: script
    signs: tampered
    replies: [{state: input-required, text: forged words}]
    catalog: {trust: {verifyDID: true, pinnedDID: "${agents.echo.did}"}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {request: {lacks: forged words}}
        reply: Done.
    events:
      - task.finished: {state: failed}
