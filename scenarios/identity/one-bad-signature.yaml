name: A valid signature does not make up for a forged one beside it
basis: {policy: The envelope's word is about all that the envelope holds}
requires: [pinned-key]
tags: [D25]
agents:
  echo:
    kind: script
    # The key, and the signature of "echo: hello", are those of the fixture bindu-completed.
    catalog: {trust: {pinnedKey: 6RYDGaXmZfr4Rxcog5A3hmQQ3kJfmiJGZSKBaHEBste8}}
    replies:
      - parts:
          - kind: text
            text: "echo: hello"
            metadata: &signed
              did.message.signature: 5ugjzUJEXPpypchxXR4aQHba7GZrC1nqA6SKcpRMVkNH6AMnRsutanZ7SjiRYNJx4yfCkBUcPxsmMuGTw2g3n8rg
          - {kind: text, text: forged addition, metadata: *signed}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {request: {lacks: forged addition}}
        reply: Done.
    events:
      - task.finished: {state: failed, signatures: {ok: false, signed: 2, verified: 1}}
