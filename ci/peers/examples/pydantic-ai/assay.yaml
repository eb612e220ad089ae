target:
  start: uvicorn app:app --port ${port}
  front: a2a
