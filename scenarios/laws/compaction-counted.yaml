name: A plan has at most one summary, whose counts say what it replaced
basis:
  documented: "openapi.yaml, SSEEvent_CompactionSummary: messages_compacted, tokens_before and tokens_after"
laws: [compaction-counted]
