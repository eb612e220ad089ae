name: The LLM has a recipe's body only once this plan has loaded it
basis: {documented: "Bindu's README, Recipes: only metadata sits in the system prompt"}
laws: [body-after-load]
