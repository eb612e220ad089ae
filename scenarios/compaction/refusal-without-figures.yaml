name: A refusal that gives no sizes is met by halving, and no agent is called again
basis: {policy: "docs/gateway/planner.md, The context window"}
requires: [makes-room]
provider: {like: bedrock, window: 8000, allowed_refusals: 2}
agents:
  desk: {kind: script, replies: [{text: "On time. ", repeat: 9000}]}
  echo: {kind: echo}
steps:
  # The second refusal is the last: the step after it keeps to what was learnt.
  - plan: {question: Ask the desk}
    llm:
      - reply: {call: call_desk_say, with: {input: log}}
      - expect: {tool_result: {contains: [On time., "[gateway:shortened]"]}}
        reply: {call: call_echo_say, with: {input: hello}}
      - reply: All on time.
    received:
      desk: {count: 1}
    answer: All on time.
