name: A remote skill that is named comes as remote content, never in the system prompt
basis: {policy: "A catalog's text is not the operator's"}
requires: [slash, catalogs]
services:
  hub:
    kind: catalog
    skills: [{name: refunds, description: How to refund, body: Ask for the order number.}]
config: {catalogs: [{url: "${services.hub.url}"}]}
steps:
  - plan: {question: /refunds the boots}
    llm:
      - expect:
          system: {lacks: Ask for the order number.}
          messages:
            - {role: user, text: {matches: '(?s)^<remote_content .*Ask for the order number'}}
            - {text: /refunds the boots}
        reply: Which order?
