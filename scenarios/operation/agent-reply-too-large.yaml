name: An agent's reply over maxReplyBytes fails that call, and the plan goes on
basis: {policy: Every input has a limit}
requires: [limits]
config: {gateway: {limits: {maxReplyBytes: 2000}}}
agents:
  wordy:
    kind: script
    replies:
      - status: 200
        body: |
          word word word word word word word word word word word word word word word word word word
          word word word word word word word word word word word word word word word word word word
          word word word word word word word word word word word word word word word word word word
          word word word word word word word word word word word word word word word word word word
          word word word word word word word word word word word word word word word word word word
          word word word word word word word word word word word word word word word word word word
          word word word word word word word word word word word word word word word word word word
          word word word word word word word word word word word word word word word word word word
          word word word word word word word word word word word word word word word word word word
          word word word word word word word word word word word word word word word word word word
          word word word word word word word word word word word word word word word word word word
          word word word word word word word word word word word word word word word word word word
          word word word word word word word word word word word word word word word word word word
          word word word word word word word word word word word word word word word word word word
          word word word word word word word word word word word word word word word word word word
          word word word word word word word word word word word word word word word word word word
          word word word word word word word word word word word word word word word word word word
          word word word word word word word word word word word word word word word word word word
          word word word word word word word word word word word word word word word word word word
          word word word word word word word word word word word word word word word word word word
          word word word word word word word word word word word word word word word word word word
          word word word word word word word word word word word word word word word word word word
          word word word word word word word word word word word word word word word word word word
          word word word word word word word word word word word word word word word word word word
steps:
  - plan: {question: Ask wordy}
    llm:
      - reply: {call: call_wordy_say, with: {input: go}}
      - reply: It said too much.
    events:
      - task.finished: {state: failed, error: {contains: "2000"}}
    answer: It said too much.
