name: With no pin, the DID on the card is the one resolved
basis: {policy: "Bindu's gateway does this; its documents say both that it does and that it needs a pin"}
requires: [bindu-details]
agents:
  echo:
    kind: echo
    signs: true
    catalog: {trust: {verifyDID: true}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {tool_result: {contains: ['verified="yes"', "echo: hello"]}}
        reply: Done.
    events:
      - task.finished: {agent_did_source: observed, signatures: {equals: {ok: true, signed: 1, verified: 1, unsigned: 0}}}
