name: A plan is answered as an event stream, whatever the client says it accepts
basis: {documented: "openapi.yaml, Response shape; Bindu's known issues: accept-header-not-enforced-on-plan"}
steps:
  - plan: {question: Hello}
    headers: {Accept: text/event-stream}
    llm: [{reply: Hi}]
    response: &stream {headers: {content-type: {matches: (?i)^text/event-stream}}}
  - plan: {question: Hello}
    headers: {Accept: "*/*"}
    llm: [{reply: Hi}]
    response: *stream
