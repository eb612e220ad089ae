name: What a working task has so far is not its answer
basis: {spec: "A2A 1.0 section 3.3.3; A2A 0.3 section 9.2"}
client: {level: answer, streams: false}
agents:
  agent:
    kind: script
    replies:
      - {state: working, at_once: true, text: "Porto, ", message: Turning the page}
      - {state: working, text: "Porto, Faro, "}
      - Porto, Faro, Lagos
steps:
  - send: Find the tides
    outcome: recovery
    answer: {matches: '(?s)^(?!.*(Porto|Faro|Lagos).*\1).*Porto.*Faro.*Lagos'}
