# The program under test. `assay run` starts it, and plays its LLM, agents and MCP servers.
target:
  front: @FRONT@
  # It must stay in the foreground, and listen on 127.0.0.1 at $PORT. #if a2a http
  # It is run once for each message, which is in $A2A_TEXT, and prints its answer. #if command
  # It runs in a scratch folder, so name your files from "$ASSAY_FOLDER". #if plan
  start: @START@
  # path: /a2a  # if the agent is not at the root of its server #if a2a
  # ${text} is the message, and ${session} is an id for the conversation, such as a thread_id. #if http
  send: {path: @ROUTE@, body: {@FIELD@: "${text}"@SESSION@}} #if http
  # Where the reply's JSON, or each event of its stream, has the text. "" is the whole body. #if http
  answer: @ANSWER@ #if http
  # If it calls agents or MCP servers, name them below and give it their addresses: #if a2a http command
  # env: {HOTELS_URL: "${agents.hotels.url}", WEATHER_MCP: "${services.weather.url}"} #if a2a http command
# agents: #if a2a http command
#   hotels: {kind: script} #if a2a http command
# services: #if a2a http command
#   weather: {kind: mcp, tools: {forecast: {description: Gives a city's weather}}} #if a2a http command
