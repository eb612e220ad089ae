name: The environment beats .env.local, which beats .env
basis: {policy: "The more local a setting is, the more it was meant"}
requires: [operation]
env: {FIRST: from-the-environment}
config: {instructions: [$FIRST, $SECOND, $THIRD]}
files:
  .env.local: "FIRST=lost-1\nSECOND=from-local\n"
  .env: "FIRST=lost-2\nSECOND=lost-3\nTHIRD=from-shared\n"
steps:
  - plan: {question: Hello}
    llm:
      - expect: {system: {contains: [from-the-environment, from-local, from-shared], lacks: lost-}}
        reply: Hi.
