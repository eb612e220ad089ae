name: The deltas of one answer share a part_id
basis: {documented: "openapi.yaml, SSEEvent_TextDelta; Bindu's docs/GATEWAY.md chapter 2"}
steps:
  - plan: {question: Recite}
    llm:
      - reply:
          text: |
            The tide comes in twice a day, and goes out twice a day, in every harbour on this coast.

            The tables give the hour and the height for each day of the year, and the pilots know them by heart.
            A stranger does well to ask one of them before he tries the bar at low water.
          chars_per_delta: 2
    response:
      body: {matches: '(?s)\A(?>.*?"part_id"\s*:\s*"([^"]+)")(?!.*"part_id"\s*:\s*"(?!\1"))'}
