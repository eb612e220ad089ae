name: An answer with no signature is not passed off as coming from a pinned key
basis: {policy: Leaving a signature out must not be a way to pass the check}
requires: [pinned-key]
tags: [D18]
agents:
  echo:
    kind: echo
    catalog: {trust: {pinnedKey: "${agents.echo.key}"}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {tool_result: {contains: 'verified="unsigned"'}}
        reply: Done.
    events:
      - task.finished: {signatures: {signed: 0, verified: 0, unsigned: 1}}
