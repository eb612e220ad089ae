name: The log has a line for the plan and for each call, and no secret or text
basis: {policy: A log is kept longer and read more widely than a request}
requires: [operation]
agents:
  echo: {kind: echo}
steps:
  - plan:
      question: A private question
      agents:
        - name: desk
          endpoint: ${agents.echo.url}?key=private-query
          auth: {type: bearer, token: private-token}
          skills: [{id: say}]
    llm:
      - reply: {call: call_desk_say, with: {input: A private input}}
      - reply: A private answer
    log:
      contains: ['"event":"plan"', '"peer":"llm"', '"peer":"agent"']
      lacks: [private, "${api_key}", "${llm_key}"]
