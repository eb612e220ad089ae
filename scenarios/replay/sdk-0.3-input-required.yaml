name: A question from the official SDKs for A2A 0.3 pauses the plan, and its answer completes the task
basis: {spec: "A2A 0.3, multi-turn interactions"}
requires: [a2a-0.3, pause, resume, extended-frames]
agents:
  js: {kind: replay, fixture: sdk-js-0.3, skill: echo, live_origin: false}
  python: {kind: replay, fixture: sdk-python-0.3, skill: echo, live_origin: false}
steps:
  - plan: {question: What is the weather}
    llm:
      - reply: {call: call_js_echo, with: {input: ask me something}}
      - expect: {tool_result: {contains: "Which city?"}}
        reply: It needs a city.
    frames:
      task.finished: [{state: input-required}]
    capture: {js: events.task.finished.resume, js_task: events.task.finished.remote_task_id}
  - plan:
      question: In Oslo
      resume:
        js: {from: "${js}"}
    llm:
      - reply: {call: call_js_echo, with: {input: Oslo}}
      - expect: {tool_result: {contains: "city: Oslo"}}
        reply: It has the city.
    frames:
      task.finished: [{state: completed}]
    received:
      js: [{text: Oslo, message: {taskId: "${js_task}"}}]
  - plan: {question: What is the weather}
    llm:
      - reply: {call: call_python_echo, with: {input: ask me something}}
      - expect: {tool_result: {contains: "Which city?"}}
        reply: It needs a city.
    frames:
      task.finished: [{state: input-required}]
    capture: {python: events.task.finished.resume, python_task: events.task.finished.remote_task_id}
  - plan:
      question: In Oslo
      resume:
        python: {from: "${python}"}
    llm:
      - reply: {call: call_python_echo, with: {input: Oslo}}
      - expect: {tool_result: {contains: "city: Oslo"}}
        reply: It has the city.
    frames:
      task.finished: [{state: completed}]
    received:
      python: [{text: Oslo, message: {taskId: "${python_task}"}}]
