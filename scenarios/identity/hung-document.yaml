name: A DID document that never comes does not outlast the plan's deadline
basis: {documented: "openapi.yaml, PlanPreferences.timeout_ms"}
tags: [D11]
agents:
  echo:
    kind: echo
    signs: true
    did_document: hang
    catalog: {trust: {verifyDID: true, pinnedDID: "${agents.echo.did}"}}
steps:
  - plan: {question: Say it, preferences: {timeout_ms: 1000}}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
    events: [error]
    never:
      - task.artifact: {content: {contains: "echo: hello"}}
