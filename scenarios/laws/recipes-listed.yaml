name: Each step lists every permitted recipe, with its name and its whole description
basis: {documented: "Bindu's README, Recipes: name and description sit in the system prompt"}
laws: [recipes-listed]
