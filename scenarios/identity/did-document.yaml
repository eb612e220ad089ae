name: The gateway publishes its DID document to anyone
basis: {documented: "openapi.yaml, /.well-known/did.json"}
env:
  BINDU_GATEWAY_DID_SEED: AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=
  BINDU_GATEWAY_AUTHOR: test.ops@example.com
  BINDU_GATEWAY_NAME: gateway
steps:
  - request: {method: GET, path: /.well-known/did.json}
    headers: {Authorization: null}
    response:
      headers: {content-type: {contains: application/did+json}, cache-control: {contains: max-age=300}}
      body:
        id: did:bindu:test_ops_at_example_com:gateway:56475aa7-5463-474c-0285-df5dbf2bcab7
        authentication:
          - type: Ed25519VerificationKey2020
            controller: did:bindu:test_ops_at_example_com:gateway:56475aa7-5463-474c-0285-df5dbf2bcab7
            publicKeyBase58: FAe4sisG95oZ42w7buUn5qEE4TAnfTTFPiguZUHmhiF
