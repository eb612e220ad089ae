name: An agent gets the tool's input as one text part of a user message
basis: {documented: "openapi.yaml, A2A protocol pass-through"}
agents:
  echo: {kind: echo}
steps:
  - plan: {question: Say hello}
    llm:
      - reply: {call: call_echo_say, with: {input: "Olá, \"Lisboa\"\n"}}
      - reply: Done.
    received:
      echo:
        - message:
            kind: message
            role: user
            messageId: {matches: .}
            parts: [{kind: text, text: "Olá, \"Lisboa\"\n"}]
