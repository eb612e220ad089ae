name: A card that failed once is fetched again for the next plan
basis: {documented: "openapi.yaml, agent_did: the card is fetched when a plan opens"}
tags: [D19]
agents:
  echo: {kind: echo, card: flaky}
steps:
  - plan: {question: Hello}
    llm:
      - reply: Hi
  - plan: {question: Say hello}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - reply: Done.
    events:
      - task.started: {agent_did: "${agents.echo.did}"}
