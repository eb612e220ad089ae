name: The deltas add up to exactly what the LLM wrote
basis: {documented: "openapi.yaml, SSEEvent_TextDelta: concatenate the deltas in order"}
tags: [D5]
laws: [answer-whole]
