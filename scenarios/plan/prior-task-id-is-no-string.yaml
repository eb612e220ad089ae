name: An id in prior_task_ids that is no string gets a 400 with its path
basis: {policy: "Bindu's gateway does this"}
requires: [bindu-details]
steps:
  - request: {body: {question: Hello, prior_task_ids: {echo: 7}}}
    status: 400
    response:
      body: {error: invalid_request, issues: [{path: prior_task_ids.echo}]}
