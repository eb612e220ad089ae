name: A line of more than 64 KiB is read whole
basis: {spec: "WHATWG HTML 9.2.5 sets no limit on a line"}
steps:
  # Each answer is made of copies of the one before: 64 bytes, 2 KiB, and then 80 KiB in one delta.
  - plan: {question: Write a row}
    llm:
      - reply: tidetidetidetidetidetidetidetidetidetidetidetidetidetidetidetide
    capture: {row: answer}
  - plan: {question: Write a page}
    llm:
      - reply: "${row}${row}${row}${row}${row}${row}${row}${row}\
          ${row}${row}${row}${row}${row}${row}${row}${row}\
          ${row}${row}${row}${row}${row}${row}${row}${row}\
          ${row}${row}${row}${row}${row}${row}${row}${row}"
    capture: {page: answer}
  - plan: {question: Write a book}
    llm:
      - reply: "${page}${page}${page}${page}${page}${page}${page}${page}\
          ${page}${page}${page}${page}${page}${page}${page}${page}\
          ${page}${page}${page}${page}${page}${page}${page}${page}\
          ${page}${page}${page}${page}${page}${page}${page}${page}\
          ${page}${page}${page}${page}${page}${page}${page}${page}"
    answer: {matches: "^[deit]{40960}[deit]{40960}$"}
