target:
  start: uvicorn app:app --port ${port}
  front: http
  env: {WEATHER_MCP: "${services.weather.url}"}
  send: {method: POST, path: /chat, body: {session: "${session}", text: "${text}"}}
  answer: {event: delta, path: text}
services:
  weather:
    kind: mcp
    tools:
      forecast:
        description: Gives a city's weather
        input_schema: {type: object, properties: {city: {type: string}}, required: [city]}
    results: {forecast: Sunny}
