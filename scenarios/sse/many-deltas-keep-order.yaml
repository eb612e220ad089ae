name: An answer sent one character at a time arrives whole and in order
basis: {documented: "openapi.yaml, SSEEvent_TextDelta: the deltas join to the answer"}
steps:
  - plan: {question: Recite}
    llm:
      - reply:
          text: &text abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ
          chars_per_delta: 1
    answer: *text
