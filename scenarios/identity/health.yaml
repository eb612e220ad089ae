name: /health names the gateway's DID, and shows no secret
basis: {documented: "openapi.yaml, /health"}
env:
  BINDU_GATEWAY_DID_SEED: AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=
  BINDU_GATEWAY_AUTHOR: test.ops@example.com
  BINDU_GATEWAY_NAME: gateway
steps:
  - request: {method: GET, path: /health}
    response:
      body:
        lacks: AAECAwQFBgcICQoL
        runtime: {did_signing_enabled: true, hydra_integrated: false}
        application:
          gateway_did: did:bindu:test_ops_at_example_com:gateway:56475aa7-5463-474c-0285-df5dbf2bcab7
          gateway_id: 56475aa7-5463-474c-0285-df5dbf2bcab7
          author: test_ops_at_example_com
