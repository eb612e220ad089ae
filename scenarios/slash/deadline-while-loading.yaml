name: A named source that is still loading at the deadline is reported as failed
basis: {policy: Every task that starts also finishes}
requires: [slash, catalogs]
tags: [slow]
services:
  hub:
    kind: catalog
    faults: {read: hang}
    skills: [{name: refunds, description: How to refund, body: Ask for the order number.}]
config: {catalogs: [{url: "${services.hub.url}"}]}
steps:
  # A plan may wait 2 s for the index, and a POST 5 s. The deadline lies between the two.
  - plan: {question: /refunds the boots, preferences: {timeout_ms: 3000}}
    events:
      - task.started: {task_id: slash_1}
      - task.finished: {task_id: slash_1, state: failed}
      - error: {contains: deadline}
