name: With requireSignature an error or a pause carries no unsigned words to the LLM
basis: {policy: Leaving a signature out must not be a way to pass the check}
requires: [pinned-key, pause]
tags: [D18]
agents:
  echo:
    kind: script
    replies:
      - error: {code: -32603, message: forged words}
      - {state: failed, message: forged words, text: forged words}
      - {state: input-required, message: forged words}
    catalog: {trust: {pinnedKey: "${agents.echo.key}", requireSignature: true}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: one}}
      - reply: {call: call_echo_say, with: {input: two}}
      - reply: {call: call_echo_say, with: {input: three}}
      - expect: {request: {lacks: forged words}}
        reply: Done.
    events:
      - task.finished: {state: failed}
      - task.finished: {state: failed}
      - task.finished: {state: input-required}
