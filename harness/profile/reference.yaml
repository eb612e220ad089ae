# Assay's own gateway, which has every feature and fails nothing.
format: 1
features:
  - pause
  - resume
  - extended-frames
  - transcript
  - a2a-0.3
  - limits
  - yaml-frontmatter
  - hardening
  - context-window
  - makes-room
  - any-provider
  - fast-polling
  - early-cancel
  - a2a-1.0
  - pinned-key
  - tolerant-llm
  - schema-checks
  - operation
  - sources
  - delegate
  - slash
  - catalogs
  - duplicates
  - loop-guard
  - bindu-details
