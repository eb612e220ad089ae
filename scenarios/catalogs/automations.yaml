name: The LLM is told each automation's schedule and runs
basis: {policy: "The list shows what exists and which id to use"}
requires: [catalogs]
services:
  hub:
    kind: catalog
    automations:
      - id: auto-1
        name: Morning digest
        state: paused
        schedule: {kind: daily, hour: 8, minute: 5, timezone: Europe/Oslo}
        nextDueAt: 1803888000123
        latestRun: {status: succeeded, trigger: manual, finishedAt: 1700000000000}
        owner: An extra field
      - {id: auto-2, schedule: {kind: once, at: 1803888000000, timezone: UTC}}
      - {id: auto-3, schedule: {kind: weekly, daysOfWeek: [1, 3], hour: 8, minute: 5, timezone: UTC}}
      - {id: auto-4, schedule: {kind: lunar, timezone: UTC}}
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          system:
            matches: >-
              <available_automations>\s*<automation>\s*<id>auto-1</id>\s*<name>Morning digest</name>\s*<state>paused</state>\s*<schedule>daily at 08:05 Europe/Oslo</schedule>\s*<next-run>2027-03-01T08:00:00\.123Z</next-run>\s*<last-run>succeeded \(manual\)</last-run>\s*</automation>
            contains:
              - <schedule>once at 2027-03-01T08:00:00.000Z (UTC)</schedule>
              - <schedule>weekly on days 1,3 at 08:05 UTC (0=Sunday)</schedule>
              - <schedule>lunar</schedule>
            lacks: An extra field
        reply: Four things.
