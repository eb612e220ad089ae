name: A 400 lists every fault by its path
basis: {policy: "Bindu's gateway sends `issues`, and clients show them"}
requires: [bindu-details]
steps:
  - plan:
      question: Hello
      agents: [{name: a, endpoint: not a url}]
      history: [{role: system, parts: [{type: text, text: hi}]}]
    status: 400
    response:
      body:
        issues: {includes: [{path: agents.0.endpoint}, {path: history.0.role}]}
