name: A body that cannot be read is a tool error, and a remote skill has no files
basis: {policy: "The LLM must not take a failure for an empty skill"}
requires: [catalogs, sources]
services:
  hub:
    kind: catalog
    skills: [{name: refunds}, {name: tides, body: High water is at noon.}]
    resources: {skill://tides/table.md: A table.}
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - plan: {question: Refund my order}
    llm:
      - reply:
          - {call: load, with: {source: refunds}}
          - {call: load, with: {source: tides, file: table.md}}
      - reply: I cannot.
    frames:
      task.finished: [{state: failed}, {state: failed}]
    requests:
      hub: {includes: [{operation: read}], lacks: table.md}
