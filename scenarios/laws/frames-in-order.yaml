name: Text and calls are streamed in the order in which the LLM gave them
basis: {documented: "openapi.yaml: events are emitted in real time"}
tags: [D5]
laws: [frames-in-order]
