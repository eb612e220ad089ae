name: When the client leaves, the LLM's stream is closed
basis: {documented: "openapi.yaml, Streaming & abort"}
steps:
  - plan: {question: Think}
    leave_after: text.delta
    llm:
      - reply:
          text: |
            The tide comes in twice a day, and goes out twice a day, in every harbour on this coast.
            The tables give the hour and the height for each day of the year, and the pilots know them by heart.
            A stranger does well to ask one of them before he tries the bar at low water.
          chars_per_delta: 20
          then: hang
        abandoned: true
