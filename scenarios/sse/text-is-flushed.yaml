name: Text reaches the client while the LLM is still writing, in every step
basis: {documented: "openapi.yaml: events are emitted in real time"}
agents:
  echo: {kind: echo}
steps:
  # A gateway may hold a few words back to join them, so each wait is for the word before a paragraph.
  - plan: {question: Count}
    llm:
      - reply:
          text:
            - "One. "
            - &paragraph |
              The tide comes in twice a day, and goes out twice a day, in every harbour on this coast.
              The tables give the hour and the height for each day of the year, and the pilots know them by heart.
              A stranger does well to ask one of them before he tries the bar at low water.
            - wait_for: {answer: {contains: One.}}
            - "Two. "
            - *paragraph
            - wait_for: {answer: {contains: Two.}}
          chars_per_delta: 20
          call: call_echo_say
          with: {input: hello}
      - reply:
          text: ["Three. ", *paragraph, {wait_for: {answer: {contains: Three.}}}, Four.]
          chars_per_delta: 20
    answer: {matches: '(?s)\AOne\..*Two\..*Three\..*Four\.\z'}
