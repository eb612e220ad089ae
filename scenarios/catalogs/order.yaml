name: For each index the first usable connection wins
basis: {policy: "The operator's order is a preference"}
requires: [catalogs]
services:
  first: {kind: catalog, automations: [{id: from-first}]}
  second: {kind: catalog, skills: [{name: from-second}], automations: [{id: not-shown}]}
  third: {kind: catalog, skills: [{name: not-shown}]}
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs:
    - {url: "${services.first.url}"}
    - {url: "${services.second.url}"}
    - {url: "${services.third.url}"}
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          system: {contains: [<id>from-first</id>, <name>from-second</name>], lacks: not-shown}
        reply: Two things.
