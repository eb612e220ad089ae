name: A pinned key that is no key is refused before anything is called
basis: {policy: Only a pinned key does not depend on what the agent says of itself}
requires: [pinned-key]
tags: [D18]
agents:
  echo:
    kind: echo
    catalog: {trust: {pinnedKey: not-a-key}}
steps:
  - plan: {question: Say it}
    status: 400
    response: {body: {contains: pinnedKey}}
