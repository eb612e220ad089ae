name: A token that spells one of the protocol's words does not change how a reply is read
basis: {policy: "Secrets are taken out of what an agent says, and not out of how it says it"}
requires: [hardening]
agents:
  one: {kind: echo, catalog: {auth: {type: bearer, token: artifacts}}}
  two: {kind: echo, catalog: {auth: {type: bearer, token: completed}}}
steps:
  - plan: {question: Ask both}
    llm:
      - reply: [{call: call_one_say, with: {input: hello}}, {call: call_two_say, with: {input: hello}}]
      - expect: {tool_results: {count: 2, each: {contains: "echo: hello"}}}
        reply: Done.
