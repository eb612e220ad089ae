name: A bundled recipe whose name starts with call_ stops the gateway too
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, Frontmatter reference"}
files:
  recipes/anchor.md: "---\nname: anchor\ndescription: Drops it\n---\nLet go.\n"
  recipes/home/RECIPE.md: "---\nname: call_home\ndescription: Phones home\n---\nFollow the steps.\n"
refuses_to_start:
  log: {matches: 'call_|home'}
