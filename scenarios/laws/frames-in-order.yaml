name: Text and calls are streamed in the LLM's order, and each reply's text as one part
basis: {documented: "openapi.yaml: events come in real time, and deltas share a part_id"}
tags: [D5]
laws: [frames-in-order]
