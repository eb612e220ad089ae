name: The environment beats .env, which beats .env.local
basis: {policy: "Bindu's start command names .env last, and its set-ups must work unchanged"}
requires: [operation]
env: {FIRST: from-the-environment}
config: {instructions: [$FIRST, $SECOND, $THIRD]}
files:
  .env: "FIRST=lost-1\nSECOND=from-shared\n"
  .env.local: "FIRST=lost-2\nSECOND=lost-3\nTHIRD=from-local\n"
steps:
  - plan: {question: Hello}
    llm:
      - expect: {system: {contains: [from-the-environment, from-local, from-shared], lacks: lost-}}
        reply: Hi.
