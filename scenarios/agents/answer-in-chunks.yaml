name: The text parts of one artifact are one text, and the next artifact is another
basis: {policy: "docs/gateway/planner.md: an agent that streams keeps a part for each chunk"}
requires: [a2a-0.3, a2a-1.0, exact-answers]
agents:
  older:
    kind: script
    dialect: "0.3"
    replies:
      - task:
          artifacts:
            - artifactId: fare
              parts: [{kind: text, text: "It costs 1"}, {kind: text, text: "2.50"}, {kind: text, text: " for 1"}]
            - {artifactId: times, parts: [{kind: text, text: "7 sailings"}]}
  newer:
    kind: script
    dialect: "1.0"
    replies:
      - task:
          artifacts:
            - {artifactId: fare, parts: [{text: "It costs 1"}, {text: "2.50"}, {text: " for 1"}]}
            - {artifactId: times, parts: [{text: "7 sailings"}]}
steps:
  - plan: {question: Ask both}
    llm:
      - reply: [{call: call_older_say, with: {input: go}}, {call: call_newer_say, with: {input: go}}]
      - expect: {tool_results: {count: 2, each: {matches: 'It costs 12\.50 for 1\s+7 sailings'}}}
        reply: Done.
