name: An agent gets exactly the input that the LLM gave
basis:
  documented: "openapi.yaml, SkillRequest.inputSchema: the input is forwarded as the message text"
laws: [input-whole]
