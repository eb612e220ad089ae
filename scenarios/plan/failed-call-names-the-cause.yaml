name: The error of a failed call says what went wrong
basis: {policy: "Bindu's gateway does this; its documents ask only for readable words"}
requires: [bindu-details]
files:
  recipes/tides.md: "---\nname: tides\ndescription: Reads a tide table\n---\nHigh water is at noon.\n"
agents:
  broken:
    kind: script
    replies:
      - error: {code: -32603, message: The disk is full}
      - {status: 502, body: <html>Bad gateway</html>}
steps:
  - plan: {question: Try everything}
    llm:
      - reply: {call: call_broken_say, with: {input: one}}
      - reply: {call: call_broken_say, with: {input: two}}
      - reply: {call: call_ghost_say, with: {input: three}}
      - expect: {tool_result: {contains: call_ghost_say}}
        reply: {call: load_recipe, with: {name: currents}}
      - expect: {tool_result: {contains: currents}}
        reply: {call: call_broken_say, with: {text: four}}
      - expect: {tool_result: {contains: input}}
        reply: Nothing worked.
    frames:
      task.finished:
        - {error: {contains: The disk is full}}
        - {error: {contains: "502"}}
        - {state: failed}
        - {state: failed}
        - {state: failed}
