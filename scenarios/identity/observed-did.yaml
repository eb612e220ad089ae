name: With no pin, a valid signature is verified against the DID on the card, or left unchecked
basis: {documented: "openapi.yaml, AgentDIDSource"}
agents:
  echo:
    kind: echo
    signs: true
    catalog: {trust: {verifyDID: true}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {tool_result: {contains: "echo: hello", matches: 'verified="(yes|unknown)"'}}
        reply: Done.
    events:
      - task.finished:
          agent_did_source: observed
          state: completed
          signatures: {any_of: [null, {ok: true, signed: 1, verified: 1, unsigned: 0}]}
