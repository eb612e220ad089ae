name: The agent's signature over text beyond ASCII verifies
basis: {documented: "openapi.yaml, trust.verifyDID"}
steps:
  - plan:
      question: Ask the agent
      agents:
        - name: echo
          endpoint: "@AGENT@"
          skills: [{id: echo}]
          trust: {verifyDID: true}
    llm:
      - reply: {call: call_echo_echo, with: {input: "Grüße, 世界 🌍"}}
      - expect: {tool_result: {contains: ['verified="yes"', "echo: Grüße, 世界 🌍"]}}
        reply: Done.
    frames:
      task.finished:
        - {state: completed, signatures: {ok: true, signed: 1, verified: 1, unsigned: 0}}
