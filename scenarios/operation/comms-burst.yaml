name: Events that arise together are all forwarded
basis: {documented: "src/comms-forwarder.ts, opening comment"}
requires: [bindu-details]
services:
  inbox: {kind: sink}
env: {BINDU_COMMS_URL: "${services.inbox.url}"}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say both}
    llm:
      - reply:
          - {call: call_echo_say, with: {input: one}}
          - {call: call_echo_say, with: {input: two}}
      - reply: Done.
    requests:
      inbox:
        includes:
          - body: {event_type: session.prompt.tool.start, properties: {input: {input: one}}}
          - body: {event_type: session.prompt.tool.start, properties: {input: {input: two}}}
          - body: {event_type: session.prompt.finished}
