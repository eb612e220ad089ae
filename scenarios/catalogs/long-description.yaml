name: A description is collapsed, cut to 360 characters, and only then escaped
basis: {policy: "One entry must not fill the prompt"}
requires: [catalogs]
services:
  hub:
    kind: catalog
    skills:
      - name: refunds
        description: "Start \n\t  here &&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&&\
          éééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééé\
          éééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééé\
          éééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééé\
          éééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééé\
          BEYOND"
config:
  gateway: {limits: {catalogWaitMs: 60000}}
  catalogs: [{url: "${services.hub.url}/mcp"}]
steps:
  - plan: {question: What can you do}
    llm:
      - expect:
          system:
            matches: "<description>Start here (&amp;){80}(é){260,269}[^é<]{0,3}</description>"
            lacks: BEYOND
        reply: Refunds.
