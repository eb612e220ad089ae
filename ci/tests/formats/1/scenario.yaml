format: 1
name: A scenario of format 1 keeps its meaning
basis: {policy: docs/formats.md}
requires: [pause, resume]
tags: [sample]
files:
  recipes/tides/RECIPE.md: |
    ---
    name: tides
    description: Reads a tide table
    ---
    High water comes first.
config: {agent: {planner: {temperature: 0.5}}}
env: {BINDU_COMMS_URL: "${services.inbox.url}"}
services:
  inbox: {kind: sink}
agents:
  echo: {kind: echo, dialect: 1.0}
  slow: {kind: script, replies: [{state: working}, {state: completed, text: Low water at six}]}
  shop: {kind: payment, form: a2a-x402, price: 0.25 USDC, result: A chart}
  tape: {kind: replay, fixture: fixture, catalog: false}
steps:
  - request: {method: GET, path: /health}
    response: {headers: {content-type: {contains: json}}}

  - plan: {question: Who are you}
    headers: {Authorization: null}
    status: {any_of: [401, 403]}

  - plan: {question: When is low water}
    filler_history: {turns: 2, chars_each: 20}
    llm:
      - expect:
          system: {contains: Reads a tide table, lacks: High water}
          user: When is low water
          messages: {count: 3}
          tools: {includes: [call_echo_say, call_slow_say]}
          body: {temperature: 0.5}
        reply:
          - &say {call: call_echo_say, with: {input: hello}}
          - {<<: *say, call: call_slow_say}
      - expect: {tool_results: {count: 2, each: {matches: "hello|Low water"}}}
        reply: {text: [At, {wait_for: text.delta}, " six"], usage: {prompt: 7, completion: 2}}
    events: [plan, {task.finished: {state: completed}}, final]
    never: [{task.finished: {state: failed}}]
    frames: {task.started: {count: 2}}
    answer: At six
    received: {echo: [{text: hello}], shop: []}
    polls: {slow: {at_least: 1}}
    cancels: {slow: 0}
    requests: {inbox: {includes: [{method: POST}]}}

  - plan: {question: Buy a chart}
    llm:
      - reply: {call: call_shop_say, with: {input: chart}}
      - reply: Please pay.
    events: [{task.finished: {state: payment-required, error: {absent: true}}}]
    capture: {paused: events.task.finished.resume}

  - pay: {agent: shop, as: payment}

  - plan: {question: I have paid, resume: {shop: {from: "${paused}", payment: "${payment}"}}}
    llm:
      - reply: {call: call_shop_say, with: {input: chart}}
      - expect: {tool_result: {contains: A chart}}
        reply: Here it is.
    answer: {equals: Here it is.}
