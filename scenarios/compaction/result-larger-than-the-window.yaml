name: A result that is larger than the window loses its middle, and stays in its envelope
basis: {policy: "docs/gateway/planner.md, The context window"}
requires: [context-window, makes-room]
config: {agent: {planner: {contextWindow: 24000}}}
provider: {window: 24000}
agents:
  desk: {kind: script, replies: [{text: 渡轮准点。, repeat: 10000}]}
  echo: {kind: echo}
steps:
  - plan: {question: Ask the desk}
    llm:
      - reply:
          - {call: call_desk_say, with: {input: log}}
          - {call: call_echo_say, with: {input: hello}}
      - expect:
          tool_results:
            - matches: '(?s)\A<remote_content [^>]+>\n渡轮.+\[gateway:shortened\].+。\n</remote_content>\z'
            - {contains: "echo: hello", lacks: "[gateway:shortened]"}
        reply: All on time.
