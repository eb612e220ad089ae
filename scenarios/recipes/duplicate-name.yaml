name: Two recipes with one name stop the gateway from starting
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, Frontmatter reference"}
files:
  recipes/spring.md: |
    ---
    name: tides
    description: Reads a tide table
    ---
    High water is at noon.
  recipes/neap/RECIPE.md: |
    ---
    name: tides
    description: Reads a tide table
    ---
    High water is at noon.
refuses_to_start:
  log: {matches: 'tides|spring|neap'}
