name: A load gives the LLM the recipe's whole body, and names its bundled files
basis: {documented: "Bindu's README, Recipes: the full body is fetched on demand"}
laws: [recipe-whole]
