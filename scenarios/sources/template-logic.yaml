name: A condition binds not before and, and before or, unless parentheses say otherwise
basis: {policy: "docs/gateway/recipes.md"}
requires: [sources]
files:
  .goose/recipes/logic.yaml: |
    description: Tries conditions
    parameters: [{key: full, default: "false"}, {key: empty, default: ""}]
    prompt: |
      and:{% if full and true %}1{% endif %}{% if full and empty %}2{% endif %}{% if false and full %}3{% endif %};
      or:{% if full or empty %}1{% endif %}{% if empty or full %}2{% endif %}{% if empty or false %}3{% endif %};
      not:{% if not empty %}1{% endif %}{% if not full %}2{% endif %}{% if not full == "a" %}3{% endif %};
      order:{% if true or true and false %}1{% endif %}{% if (true or true) and false %}2{% endif %}{% if not false and false %}3{% endif %};
      equal:{% if full == "false" %}1{% endif %}{% if full == "fal" %}2{% endif %}{% if full != "False" %}3{% endif %};
      in:{% if "z" not in full %}1{% endif %}{% if "a" not in full %}2{% endif %}{% if empty in full %}3{% endif %};
      nested:{% if full %}{% if empty %}1{% else %}2{% endif %}3{% elif full %}4{% else %}5{% endif %};
steps:
  - plan: {question: Use a source}
    llm:
      - reply: {call: load, with: {source: logic, parameters: {empty: ""}}}
      - expect:
          tool_result: {contains: ["and:1;", "or:12;", "not:13;", "order:1;", "equal:13;", "in:13;", "nested:23;"]}
        reply: Done.
