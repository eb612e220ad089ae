name: An agent whose auth is none gets no credentials, though the gateway has an identity
basis: {documented: "openapi.yaml, PeerAuth"}
env:
  BINDU_GATEWAY_DID_SEED: AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=
  BINDU_GATEWAY_AUTHOR: test.ops@example.com
  BINDU_GATEWAY_NAME: gateway
agents:
  echo:
    kind: echo
    catalog: {auth: {type: none}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - reply: Done.
    received:
      echo: [{headers: {authorization: {absent: true}, x-did-signature: {absent: true}}}]
