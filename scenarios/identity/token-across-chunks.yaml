name: A token that an agent quotes across two chunks of an artifact is removed
basis: {policy: A token is for the agent alone}
requires: [hardening, exact-answers]
agents:
  port:
    kind: script
    replies: [parts: [{kind: text, text: You sent harbo}, {kind: text, text: ur-42 to me}]]
    catalog: {auth: {type: bearer, token: harbour-42}}
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: go}}
      - expect: {tool_result: {contains: You sent, lacks: [harbo, ur-42]}}
        reply: Done.
