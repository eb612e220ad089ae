name: A structured skill whose only argument is named input gets that text alone
basis: {policy: "Bindu's gateway does this, and its agents expect it"}
requires: [bindu-details]
agents:
  echo:
    kind: echo
    catalog:
      skills:
        - id: say
          inputSchema: {type: object, properties: {input: {type: string}}}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - reply: Done.
    received:
      echo: [{text: hello}]
