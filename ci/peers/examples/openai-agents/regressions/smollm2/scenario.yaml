# The model ran at 8 bits, on llama.cpp b9222. It has no format for tools, so the server was given a
# chat template that shows it one call to another tool.
name: "SmolLM2-360M-Instruct on llama.cpp calls the forecast tool"
services:
  weather:
    kind: "replay"
    fixture: "services/weather"
steps:
  - send: "Use a tool_call to get the forecast in Rome."
    recording: "step-1"
