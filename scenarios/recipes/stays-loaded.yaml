name: A recipe stays loaded for the rest of its plan, and the next plan starts without it
basis: {documented: "Bindu's README, Recipes: the body is fetched on demand"}
laws: [recipes-listed, recipe-whole, messages-kept, body-after-load]
files:
  recipes/tides.md: "---\nname: tides\ndescription: Finds high water\n---\n~body1~ Ask the almanac."
agents:
  almanac: {kind: echo}
steps:
  - plan: {question: "When is high water?", session_id: harbour}
    llm:
      - reply: {call: load_recipe, with: {name: tides}}
      - reply: {call: call_almanac_say, with: {input: Dover}}
      - reply: At noon.
  - plan: {question: Thank you, session_id: harbour}
    continues: true
    llm: [reply: You are welcome.]
