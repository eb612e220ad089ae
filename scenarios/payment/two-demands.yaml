name: Two agents that want payment in one step each have their own prompt passed on
basis: {documented: "Bindu's payment-required-flow recipe: it applies to whichever agent asks"}
agents:
  north: {kind: script, replies: [{state: working}, {state: payment-required, text: Pay 1 USDC to north}]}
  south: {kind: script, replies: [{state: working}, {state: payment-required, text: Pay 2 USDC to south}]}
steps:
  - plan: {question: Ask both}
    llm:
      - reply:
          - {call: call_north_say, with: {input: Q3}}
          - {call: call_south_say, with: {input: Q3}}
      - expect:
          tool_calls:
            includes:
              - {call: call_north_say, result: {contains: Pay 1 USDC to north, lacks: to south}}
              - call: call_south_say # A gateway that calls in turn may stop at the first demand.
                result: {lacks: to north, any_of: [{contains: Pay 2 USDC to south}, {lacks: payment-required}]}
        reply: Please pay first.
    tasks:
      count: 2
      includes:
        - {agent: north, content: {contains: Pay 1 USDC to north}}
        - {agent: south, any_of: [{content: {contains: Pay 2 USDC to south}}, {state: failed}]}

  - plan: {question: Ask south}
    llm:
      - reply: {call: call_south_say, with: {input: Q3}}
      - expect: {tool_result: {contains: Pay 2 USDC to south, lacks: to north}}
        reply: Please pay first.
