name: A long answer with SSE's own words and wide characters in it reaches the client whole
basis: {documented: "openapi.yaml, SSEEvent_TextDelta: concatenate the deltas in order"}
tags: [D5]
texts:
  answer: {start: "  Fares:\n", fill: "3 € 🚢\r\n\ndata: [DONE]\n\n", chars: 70001, end: "\n\n"}
steps:
  - plan: {question: List the fares}
    llm:
      - reply: {text: "${answer}", chars_per_delta: 9001, bytes_per_write: 4099}
    answer: "${answer}"
