name: A token with under 30 seconds to live is replaced
basis: {documented: "Bindu's docs/GATEWAY.md chapter 5: refreshed 30 seconds before it expires"}
services:
  hydra: {kind: hydra, expires_in: 20}
env:
  BINDU_GATEWAY_DID_SEED: AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=
  BINDU_GATEWAY_AUTHOR: test.ops@example.com
  BINDU_GATEWAY_NAME: gateway
  BINDU_GATEWAY_HYDRA_ADMIN_URL: ${services.hydra.url}
  BINDU_GATEWAY_HYDRA_TOKEN_URL: ${services.hydra.url}/oauth2/token
agents:
  echo:
    kind: echo
    catalog: {auth: {type: did_signed}}
steps:
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: hello}}
      - reply: Done.
    received:
      echo: [{headers: {authorization: {contains: Bearer token-}}}]
    capture: {first: received.echo.0.headers.authorization}
  - plan: {question: Say it}
    llm:
      - reply: {call: call_echo_say, with: {input: again}}
      - reply: Done.
    received:
      echo: [{headers: {authorization: {matches: '^(?!${first}$)Bearer token-'}}}]
