name: A body may be as large as maxBodyBytes, and a larger one gets 413
basis: {policy: Every input has a limit}
requires: [limits]
config: {gateway: {limits: {maxBodyBytes: 16}}}
steps:
  - request: {body: '{"question":"ab"}'}
    status: 413
    response: {body: {error: payload_too_large, detail: {contains: maxBodyBytes}}}
  - request: {body: '{"question":"a"}'}
    llm: [{reply: Hi.}]
    answer: Hi.
