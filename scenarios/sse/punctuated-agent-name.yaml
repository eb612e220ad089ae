name: Frames carry the catalog's agent, skill and DID when the name has punctuation
basis: {documented: "openapi.yaml, SSEEvent_TaskStarted"}
tags: [D16]
agents:
  web_bot:
    kind: echo
    skill: look_up
    catalog: {trust: {pinnedDID: "did:example:web_bot"}}
steps:
  - plan: {question: Look it up}
    llm:
      - reply: {call: call_web_bot_look_up, with: {input: tides}}
      - reply: Done.
    events:
      - task.started: {agent: web_bot, skill: look_up, agent_did: "did:example:web_bot"}
