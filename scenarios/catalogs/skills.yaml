name: The LLM is told what each remote skill is for, and not its body
basis: {policy: "A skill costs only its metadata until it is loaded"}
requires: [catalogs]
services:
  hub:
    kind: catalog
    skills:
      - name: refunds
        title: Refund desk
        description: How to refund an order
        marketplaceName: Acme market
        pluginName: Acme support
        capability: "plugin:acme:refunds"
        body: Ask for the order number.
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          system:
            matches: >-
              <available_skills>\s*<skill>\s*<title>Refund desk</title>\s*<name>refunds</name>\s*<description>How to refund an order</description>\s*<marketplace>Acme market</marketplace>\s*<plugin>Acme support</plugin>\s*<capability>plugin:acme:refunds</capability>\s*</skill>\s*</available_skills>
          request: {lacks: Ask for the order number.}
        reply: Refunds.
    requests:
      hub: {lacks: SKILL.md}
    never: [task.started]
