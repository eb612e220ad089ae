name: A body may hold maxBodyValues JSON values, and one with more gets 413
basis: {policy: A small body can be large once parsed}
requires: [limits]
config: {gateway: {limits: {maxBodyValues: 5}}}
steps:
  - request: {body: '{"question":"a","extra":[1,2,3]}'}
    status: 413
    response: {body: {error: payload_too_large, detail: {contains: maxBodyValues}}}
  - request: {body: '{"question":"a","extra":[1,2]}'}
    llm: [{reply: Hi.}]
    answer: Hi.
