name: A recipe with any other tag, filter or attribute is reported and left out
basis: {policy: "docs/gateway/recipes.md"}
requires: [sources]
files:
  .goose/recipes/good.yaml: "description: Has only text in {{ braces }}\nprompt: Hello"
steps:
  - write:
      .goose/recipes/tag.yaml: "description: Bad\nprompt: A {% include 'b' %}"
      .goose/recipes/filter.yaml: "description: Bad\nprompt: A {{ recipe_dir | upper }}"
      .goose/recipes/attribute.yaml: "description: Bad\nprompt: A {{ loop.index }}"
      .goose/recipes/open.yaml: "description: Bad\nprompt: A {% if true %}"
      .goose/recipes/unknown.yaml: "description: Bad\ninstructions: |\n  A\n  {% if guest %}{% endif %}"
  - signal: HUP
    log:
      contains: ["{% include 'b' %}", "{{ recipe_dir | upper }}", "{% if true %}", "{% if guest %}", line 2]
      matches: 'template_unsupported.*\{\{ loop\.index \}\}'
  - plan: {question: Use a source}
    llm:
      - expect:
          system:
            contains: <name>good</name>
            lacks: [<name>tag<, <name>filter<, <name>attribute<, <name>open<, <name>unknown<]
        reply: Done.
