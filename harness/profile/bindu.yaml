# Bindu's gateway at e9e82b93, held to its documented contract and nothing more.
format: 1
features: []
pacing:
  llm_finish_delay_ms: 50
known_failures: {}
