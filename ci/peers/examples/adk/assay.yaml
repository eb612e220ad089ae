target:
  start: uvicorn app:app --port ${port}
  front: a2a
  env: {HOTELS_URL: "${agents.hotels.url}"}
agents:
  hotels: {kind: script, dialect: "1.0", called_by: {call: hotels, with: {request: "${text}"}}}
