# The scenarios pass. `assay check` fails, because fasta2a breaks a number of A2A's rules.
target:
  start: uvicorn app:app --port ${port}
  front: a2a
