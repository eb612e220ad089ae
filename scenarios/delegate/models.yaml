name: Only a configured alias changes a child's model, and the call's beats the file's
basis: {policy: "docs/gateway/recipes.md"}
requires: [delegate]
config:
  agent: {planner: {model: openrouter/test/parent, temperature: 0.5}}
  delegate: {models: {haiku: openrouter/test/small, opus: openrouter/test/large}}
files:
  .claude/agents/quick.md: |
    ---
    description: Is quick
    model: haiku
    ---
    Be quick.
  .claude/agents/heir.md: |
    ---
    description: Follows suit
    model: inherit
    ---
    Follow suit.
steps:
  - plan: {question: Go}
    llm:
      - reply: {call: delegate, with: {source: quick}}
      - expect: {body: {model: test/small, temperature: 0.5}}
        reply: One.
      - expect: {body: {model: test/parent}}
        reply:
          call: delegate
          with: {source: quick, model: haiku, settings: {model: opus, temperature: 0.1}}
      - expect: {body: {model: test/large, temperature: 0.1}}
        reply: Two.
      - reply: {call: delegate, with: {source: heir, instructions: Check the sums.}}
      - expect: {body: {model: test/parent}, user: Check the sums.}
        reply: Three.
      - reply: {call: delegate, with: {instructions: Think, model: test/costly}}
      - expect: {body: {model: test/parent}, user: Think}
        reply: Four.
      - reply: Done.
