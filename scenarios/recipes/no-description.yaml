name: A recipe with no description stops the gateway from starting
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, Frontmatter reference"}
files:
  recipes/tides.md: |
    ---
    name: tides
    ---
    Follow the steps.
refuses_to_start:
  log: {matches: 'tides|description'}
