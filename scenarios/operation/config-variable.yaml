name: A config string that is exactly $NAME takes that variable's value
basis: {documented: "Bindu's known issues: resolve-env-limited-to-simple-var"}
env: {HOUSE_RULE: Answer in Welsh.}
config: {instructions: [$HOUSE_RULE, Keep $HOUSE_RULE as it is]}
steps:
  - plan: {question: Hello}
    llm:
      - expect: {system: {contains: [Answer in Welsh., Keep $HOUSE_RULE as it is]}}
        reply: Helo.
