name: The summariser gets the earlier summary whole
basis: {documented: "openapi.yaml, SSEEvent_CompactionSummary: it carries every earlier one"}
tags: [D2]
laws: [summary-carried]
