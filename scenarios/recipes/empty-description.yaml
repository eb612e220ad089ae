name: A recipe with an empty description stops the gateway from starting
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, Frontmatter reference: it may not be empty"}
files:
  recipes/tides/RECIPE.md: "---\nname: tides\ndescription: \"\"\n---\nFollow the steps.\n"
refuses_to_start:
  log: {matches: 'tides|description'}
