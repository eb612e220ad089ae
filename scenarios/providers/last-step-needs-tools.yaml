name: If a provider refuses calls without tools on the last step, they are retold as text
basis: {policy: "docs/gateway/planner.md, Providers"}
requires: [any-provider]
provider: {like: bedrock, allowed_refusals: 1}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello, preferences: {max_steps: 2}}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {request: {contains: [call_echo_say, "<remote_content", "echo: hello"]}}
        reply: It said hello.
    received:
      echo: {count: 1}
    answer: It said hello.
