name: Frames come as things happen in later steps too, and after a load or a pause
basis: {documented: "openapi.yaml: events are emitted in real time"}
texts: # A gateway may hold a few words back to join them.
  paragraph: {fill: " The tide turns at noon.", chars: 312}
files:
  recipes/tides.md: "---\nname: tides\ndescription: Finds high water\n---\nAsk the almanac."
agents:
  almanac:
    kind: script
    replies: [{wait_for: {task.started: {agent: almanac}}, state: working}, Noon]
  shop:
    kind: script
    replies: [{wait_for: {task.started: {agent: shop}}, state: payment-required, text: Pay up}]
steps:
  - plan: {question: Book a crossing}
    llm:
      - reply: {call: load_recipe, with: {name: tides}}
      - reply:
          text: [Looking., "${paragraph}", {wait_for: {answer: {contains: Looking.}}}]
          call: call_almanac_say
          with: {input: Dover}
      - reply: {wait_for: {task.finished: {agent: almanac}}, call: call_shop_say, with: {input: Noon}}
      - reply:
          wait_for: {task.finished: {agent: shop}}
          text: [Pay, "${paragraph}", {wait_for: {answer: {contains: Pay}}}, " first."]
    answer: "Looking.${paragraph}Pay${paragraph} first."
