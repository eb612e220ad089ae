name: Every call to an agent refers to its prior task, and continues none
basis: {spec: "A2A, Message.referenceTaskIds"}
requires: [a2a-0.3, a2a-1.0]
agents:
  old: {kind: echo, dialect: "0.3"}
  new: {kind: echo, dialect: "1.0"}
steps:
  - plan:
      question: Ask again
      prior_task_ids: {old: task-3, new: task-10, absent: task-0}
    llm:
      - reply:
          - {call: call_old_say, with: {input: a}}
          - {call: call_new_say, with: {input: b}}
      - reply: {call: call_old_say, with: {input: c}}
      - reply: Done.
    received:
      old: {count: 2, each: {message: {referenceTaskIds: [task-3], taskId: {absent: true}}}}
      new: [{message: {referenceTaskIds: [task-10], taskId: {absent: true}}}]
