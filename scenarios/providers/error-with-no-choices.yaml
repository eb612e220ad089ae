name: An error beside empty choices gives a readable error frame
basis: {documented: "openapi.yaml, SSEEvent_Error; OpenRouter, mid-stream errors"}
tags: [D20]
steps:
  - plan: {question: Say hello}
    llm:
      - reply:
          raw: |+
            data: {"choices":[],"error":{"code":503,"message":"Every replica is busy"}}

            data: [DONE]

    events:
      - error: {message: {matches: '\w', lacks: "[object Object]"}}
