name: Deltas that are blank, repeated or look like the end of a stream all count
basis: {documented: "openapi.yaml, SSEEvent_TextDelta: the deltas join to the answer"}
steps:
  - plan: {question: Laugh}
    llm:
      - reply: {text: ["\n", " ", ha, ha, ha, " ", " ", "\n\n", "0", "null", "[DONE]", "\u2028", "%s", "\t", end, " \n"]}
    answer: "\n hahaha  \n\n0null[DONE]\u2028%s\tend \n"
