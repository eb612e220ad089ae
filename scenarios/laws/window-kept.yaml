name: A history that passes the context window is compacted, and a short one is not
basis:
  documented: "openapi.yaml, compaction-summary; bugs/known-issues.md: an unknown model has 128k tokens"
laws: [window-kept]
