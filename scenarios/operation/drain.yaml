name: After SIGTERM an open plan finishes, agent calls included, and a new one is refused
basis: {policy: A deployment must not cut answers short}
requires: [operation]
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {wait_for: meanwhile, call: call_echo_say, with: {input: hello}}
      - reply: It said hello.
    meanwhile:
      - signal: TERM
        log: {contains: draining}
      - plan: {question: Too late}
        status: 503
        response: {headers: {retry-after: {matches: '^\d+$'}}, body: {error: shutting_down}}
      - request: {method: GET, path: /health}
        response: {body: {ready: false}}
    events:
      - task.finished: {state: completed}
    answer: It said hello.
