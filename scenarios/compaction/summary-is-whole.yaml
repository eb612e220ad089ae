name: A long summary reaches the client and the planner to its last line
basis: {documented: "openapi.yaml, SSEEvent_CompactionSummary.summary: up to 800 tokens, kept verbatim"}
steps:
  - plan: {question: Write a line}
    llm:
      - reply: "The user's \"trip\" to São Brás costs <€40> & ends  at C:\\pier 🚢.\n\nevent: done\ndata: {}\n\n"
    capture: {line: answer}

  - plan: {question: "Where were we?"}
    filler_history: {turns: 10, chars_each: 52000}
    llm:
      - reply: &summary "${line}${line}${line}${line}${line}${line}${line}${line}${line}${line}\
          ${line}${line}${line}${line}${line}${line}${line}${line}${line}${line}\
          ${line}${line}${line}${line}${line}${line}${line}${line}${line}${line}\
          ${line}${line}${line}${line}${line}${line}${line}${line}${line}${line}The end."
      - expect: {messages: {contains: *summary}}
        reply: Here.
    events:
      - compaction-summary: {summary: {contains: *summary}}
