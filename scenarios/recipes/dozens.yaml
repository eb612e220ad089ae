name: Dozens of recipes are all listed and counted, and other files are not
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4, The core idea; openapi.yaml, HealthRuntime.recipe_count"}
files:
  recipes/01.md: "---\nname: port-01\ndescription: Enters port 01\n---\nBuoy 01.\n"
  recipes/02.md: "---\nname: port-02\ndescription: Enters port 02\n---\nBuoy 02.\n"
  recipes/03.md: "---\nname: port-03\ndescription: Enters port 03\n---\nBuoy 03.\n"
  recipes/04.md: "---\nname: port-04\ndescription: Enters port 04\n---\nBuoy 04.\n"
  recipes/05.md: "---\nname: port-05\ndescription: Enters port 05\n---\nBuoy 05.\n"
  recipes/06.md: "---\nname: port-06\ndescription: Enters port 06\n---\nBuoy 06.\n"
  recipes/07.md: "---\nname: port-07\ndescription: Enters port 07\n---\nBuoy 07.\n"
  recipes/08.md: "---\nname: port-08\ndescription: Enters port 08\n---\nBuoy 08.\n"
  recipes/09.md: "---\nname: port-09\ndescription: Enters port 09\n---\nBuoy 09.\n"
  recipes/10.md: "---\nname: port-10\ndescription: Enters port 10\n---\nBuoy 10.\n"
  recipes/11.md: "---\nname: port-11\ndescription: Enters port 11\n---\nBuoy 11.\n"
  recipes/12.md: "---\nname: port-12\ndescription: Enters port 12\n---\nBuoy 12.\n"
  recipes/13.md: "---\nname: port-13\ndescription: Enters port 13\n---\nBuoy 13.\n"
  recipes/14.md: "---\nname: port-14\ndescription: Enters port 14\n---\nBuoy 14.\n"
  recipes/15.md: "---\nname: port-15\ndescription: Enters port 15\n---\nBuoy 15.\n"
  recipes/16.md: "---\nname: port-16\ndescription: Enters port 16\n---\nBuoy 16.\n"
  recipes/17.md: "---\nname: port-17\ndescription: Enters port 17\n---\nBuoy 17.\n"
  recipes/18.md: "---\nname: port-18\ndescription: Enters port 18\n---\nBuoy 18.\n"
  recipes/19.md: "---\nname: port-19\ndescription: Enters port 19\n---\nBuoy 19.\n"
  recipes/20.md: "---\nname: port-20\ndescription: Enters port 20\n---\nBuoy 20.\n"
  recipes/21.md: "---\nname: port-21\ndescription: Enters port 21\n---\nBuoy 21.\n"
  recipes/22.md: "---\nname: port-22\ndescription: Enters port 22\n---\nBuoy 22.\n"
  recipes/23.md: "---\nname: port-23\ndescription: Enters port 23\n---\nBuoy 23.\n"
  recipes/24.md: "---\nname: port-24\ndescription: Enters port 24\n---\nBuoy 24.\n"
  recipes/25.md: "---\nname: port-25\ndescription: Enters port 25\n---\nBuoy 25.\n"
  recipes/26.md: "---\nname: port-26\ndescription: Enters port 26\n---\nBuoy 26.\n"
  recipes/27.md: "---\nname: port-27\ndescription: Enters port 27\n---\nBuoy 27.\n"
  recipes/28.md: "---\nname: port-28\ndescription: Enters port 28\n---\nBuoy 28.\n"
  recipes/29.md: "---\nname: port-29\ndescription: Enters port 29\n---\nBuoy 29.\n"
  recipes/30.md: "---\nname: port-30\ndescription: Enters port 30\n---\nBuoy 30.\n"
  recipes/31.md: "---\nname: port-31\ndescription: Enters port 31\n---\nBuoy 31.\n"
  recipes/32.md: "---\nname: port-32\ndescription: Enters port 32\n---\nBuoy 32.\n"
  recipes/33.md: "---\nname: port-33\ndescription: Enters port 33\n---\nBuoy 33.\n"
  recipes/34.md: "---\nname: port-34\ndescription: Enters port 34\n---\nBuoy 34.\n"
  recipes/35.md: "---\nname: port-35\ndescription: Enters port 35\n---\nBuoy 35.\n"
  recipes/36.md: "---\nname: port-36\ndescription: Enters port 36\n---\nBuoy 36.\n"
  recipes/bundle/RECIPE.md: "---\nname: bundle\ndescription: Comes with files\n---\nSee the notes.\n"
  recipes/bundle/reference/notes.md: Notes
  recipes/draft.txt: "---\nname: draft\ndescription: Not Markdown\n---\nNothing.\n"
steps:
  - request: {method: GET, path: /health}
    response: {body: {runtime: {recipe_count: 37}}}
  - plan: {question: Use the last}
    llm:
      - expect:
          system: {matches: '(?s)\A(?>.*?Enters port \d\d){36}', contains: Comes with files, lacks: [Not Markdown, Buoy]}
        reply: {call: load_recipe, with: {name: port-36}}
      - expect: {tool_result: {contains: Buoy 36.}}
        reply: Done.
