name: Frames carry the catalog's name for an agent, not the one in its tool's name
basis: {policy: "docs/gateway/planner.md: a hyphen becomes an underscore in the name of a tool"}
requires: [extended-frames]
agents:
  web-bot:
    kind: echo
    skill: look_up
    catalog: {trust: {pinnedDID: "did:example:web-bot"}}
steps:
  - plan: {question: Look it up}
    llm:
      - reply: {call: call_web_bot_look_up, with: {input: tides}}
      - reply: Done.
    events:
      - task.started: {agent: web-bot, skill: look_up, agent_did: "did:example:web-bot"}
