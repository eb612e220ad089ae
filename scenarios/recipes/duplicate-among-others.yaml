name: Two flat recipes with one name stop the gateway, though another lies between them
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, Frontmatter reference"}
files:
  recipes/ebb.md: "---\nname: tides\ndescription: Going out\n---\nAt six.\n"
  recipes/knots.md: "---\nname: knots\ndescription: Ties a bowline\n---\nMake a small loop first.\n"
  recipes/rise.md: "---\nname: tides\ndescription: Coming in\n---\nAt noon.\n"
refuses_to_start:
  log: {matches: 'tides|ebb|rise'}
