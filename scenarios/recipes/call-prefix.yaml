name: A recipe whose name starts with call_ stops the gateway from starting
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, Frontmatter reference"}
files:
  recipes/home.md: |
    ---
    name: call_home
    description: Phones home
    ---
    Follow the steps.
refuses_to_start:
  log: {matches: 'call_|home'}
