name: A plan's start, tool calls and end go to BINDU_COMMS_URL, and its text does not
basis: {policy: "Bindu's forwarder does this"}
requires: [bindu-details]
services:
  inbox: {kind: sink}
env: {BINDU_COMMS_URL: "${services.inbox.url}"}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - reply: The answer itself.
    requests:
      inbox:
        lacks: The answer itself.
        each: {method: POST, body: {kind: gateway-event, timestamp: {matches: '^\d{4}-.*Z$'}}}
        includes:
          - body: {event_type: session.prompt.started, parent_id: {absent: true}}
          - body:
              event_type: session.prompt.tool.start
              parent_id: {absent: false}
              properties: {tool: call_echo_say, input: {input: hello}}
          - body:
              event_type: session.prompt.tool.end
              properties: {output: {contains: "echo: hello"}}
          - body: {event_type: session.prompt.finished, properties: {stopReason: stop}}
