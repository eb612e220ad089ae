name: A key that one endpoint gave says nothing about another that claims the same DID
basis: {policy: A Bindu DID is not derived from its key}
requires: [hardening]
tags: [D18]
agents:
  echo: {kind: echo, signs: true, catalog: {trust: {verifyDID: true, pinnedDID: "${agents.echo.did}"}}}
  other: {kind: echo, signs: true, catalog: {trust: {verifyDID: true, pinnedDID: "${agents.echo.did}"}}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {tool_result: {contains: ['verified="yes"', "echo: hello"]}}
        reply: Done.
  - plan: {question: Ask the other}
    llm:
      - reply: {call: call_other_say, with: {input: hello}}
      - expect: {tool_result: {contains: ['verified="unknown"', "echo: hello"]}}
        reply: Done.
    requests:
      other: {includes: [{path: {matches: /did/resolve$}}]}
