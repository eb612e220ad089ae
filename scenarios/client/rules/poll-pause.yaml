name: It pauses between polls
basis: {policy: "A poll with no pause takes a core from both sides"}
client: {level: advice, rule: poll-pause, streams: false}
tags: [slow]
agents:
  agent:
    kind: script
    replies:
      - {state: working, at_once: true, lasts_ms: 1500}
      - High water is at noon
steps:
  - send: Find the tides
    outcome: either
    answer: {contains: High water is at noon}
