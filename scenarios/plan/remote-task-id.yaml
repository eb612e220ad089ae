name: task.finished gives the A2A state and the task id that prior_task_ids needs
basis: {policy: "Without the id, a client has nothing to put in prior_task_ids"}
requires: [extended-frames]
tags: [D21]
agents:
  port:
    kind: script
    replies:
      - {state: rejected, task: {id: remote-7}}
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: go}}
      - reply: Rejected.
    events:
      - task.finished: {state: failed, a2a_state: rejected, remote_task_id: remote-7}
