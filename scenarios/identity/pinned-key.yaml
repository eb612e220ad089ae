name: A pinned key verifies an answer with no DID document
basis: {policy: Only a pinned key does not depend on what the agent says of itself}
requires: [pinned-key]
tags: [D18]
agents:
  echo:
    kind: echo
    signs: true
    did_document: false
    catalog: {trust: {pinnedKey: "${agents.echo.key}"}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {tool_result: {contains: ['verified="yes"', "echo: hello"]}}
        reply: Done.
    events:
      - task.finished: {state: completed, signatures: {equals: {ok: true, signed: 1, verified: 1, unsigned: 0}}}
