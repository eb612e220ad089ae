name: final.usage leaves out the summariser's tokens
basis: {policy: "Bindu's gateway adds up only the planner's steps"}
requires: [bindu-details]
steps:
  - plan: {question: "Where were we?", preferences: {max_steps: 1}}
    filler_history: {turns: 10, chars_each: 52000}
    llm:
      - reply: {text: A trip., usage: {prompt: 50000, completion: 400}}
      - reply: {text: Here., usage: {prompt: 70, completion: 2}}
    answer: Here.
    events:
      - final: {usage: {inputTokens: 70, outputTokens: 2}}
