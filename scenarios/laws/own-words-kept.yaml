name: The LLM gets back the text and the calls of its last reply
basis:
  spec: "Chat Completions: the assistant's message comes back before the results of its calls"
laws: [own-words-kept]
