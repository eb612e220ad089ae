name: /health has every documented key, with null for what is not set
basis: {documented: "openapi.yaml, HealthResponse"}
env: {NODE_ENV: staging}
files:
  recipes/one.md: "---\nname: one\ndescription: The first\n---\nDo one thing.\n"
  recipes/two.md: "---\nname: two\ndescription: The second\n---\nDo another.\n"
steps:
  - request: {method: GET, path: /health}
    response:
      body:
        lacks: ["${api_key}", "${llm_key}"]
        version: {matches: '^\d+\.\d+'}
        runtime:
          storage_backend: stateless
          bus_backend: {absent: false}
          recipe_count: 2
          did_signing_enabled: false
          hydra_integrated: false
        application:
          name: {absent: false}
          session_mode: stateless
          gateway_did: null
          gateway_id: null
          author: null
        system:
          node_version: {absent: false}
          platform: {matches: "^[a-z]+[0-9]*$"}
          architecture: {lacks: [x86_64, aarch64]} # Node says x64 and arm64
          environment: staging
