name: Text that came before a broken connection is kept, and an error follows
basis: {documented: "openapi.yaml, Response shape"}
steps:
  - plan: {question: Hello}
    llm:
      - reply:
          text:
            - &text |-
              The tide comes in twice a day, and goes out twice a day, in every harbour on this coast.
              The tables give the hour and the height for each day of the year, and the pilots know them by heart.
              A stranger does well to ask one of them before he tries the bar at low wa
            - wait_for: text.delta
          chars_per_delta: 100
          then: close
    answer: *text
    events: [error]
