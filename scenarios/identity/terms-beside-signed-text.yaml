name: Payment terms beside a signed message are not passed off as verified
basis: {policy: The envelope's word is about all that the envelope holds}
requires: [hardening, pause, pinned-key]
tags: [D25]
agents:
  echo:
    kind: script
    replies:
      - body:
          jsonrpc: "2.0"
          id: "1"
          result:
            kind: message
            role: agent
            messageId: m1
            parts:
              - kind: text
                text: "echo: hi"
                metadata:
                  did.message.signature: 5iLeLX9KAeh2SRivBtZmZxwvSRvEE9BjYtx3pGFmxnuSDP3yzPHktCht8ep9MPsnJbKoW2MZaJnQjEhCEZFwdjJB
            metadata:
              x402.payment.status: payment-required
              x402.payment.required: {x402Version: 1, accepts: [{payTo: unsigned-payee}]}
    catalog: {trust: {pinnedKey: AKnL4NNf3DGWZJS6cPknBuEGnVsV4A4m5tgebLHaRSZ9}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - expect: {tool_result: {contains: unsigned-payee, lacks: 'verified="yes"'}}
        reply: Done.
    events:
      - task.finished: {state: payment-required, signatures: {ok: true, verified: 1}}
