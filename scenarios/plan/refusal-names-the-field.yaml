name: The detail of a 400 names the field at fault
basis: {policy: "Bindu's gateway does this; its documents make the detail optional"}
requires: [bindu-details]
steps:
  - request: {body: '{"question": "Hello"'}
    status: 400
    response: {body: {detail: {matches: .}}}
  - plan: {question: ""}
    status: 400
    response: {body: {detail: {contains: question}}}
  - plan: {question: Hello, preferences: {timeout_ms: 999, max_steps: 0}}
    status: 400
    response: {body: {detail: {contains: [timeout_ms, max_steps]}}}
  - plan: {question: Hello, history: [{role: tool, parts: [{type: text, text: two}]}]}
    status: 400
    response: {body: {detail: {contains: history.0.role}}}
