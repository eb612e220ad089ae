name: "SmolLM2-360M-Instruct on llama.cpp calls the forecast tool"
services:
  weather:
    kind: "replay"
    fixture: "services/weather"
steps:
  - send: "Use a tool_call to get the forecast in Rome."
    recording: "step-1"
