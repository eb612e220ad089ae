name: The same signature fails under another key, and its text is withheld
basis: {policy: "A bad signature fails the task"}
steps:
  - plan:
      question: Ask the agent
      agents:
        - name: echo
          endpoint: "@AGENT@"
          skills: [{id: echo}]
          trust: {verifyDID: true, pinnedKey: "@OTHER_KEY@"}
    llm:
      - reply: {call: call_echo_echo, with: {input: "a secret"}}
      - expect: {tool_result: {lacks: "echo: a secret"}}
        reply: Done.
    frames:
      task.finished:
        - {state: failed, signatures: {ok: false, signed: 1, verified: 0}}
