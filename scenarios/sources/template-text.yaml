name: A template inserts strings, drops comments, and keeps raw text and stray braces
basis: {policy: "docs/gateway/recipes.md"}
requires: [sources]
files:
  .goose/recipes/text.yaml: |
    description: Tries tags
    parameters: [{key: lines}]
    instructions: |
      strings:{{ 'it\'s' }} {{ "}}" }} {{ recipe_dir }};
      indent:{{ lines | indent }} {{ lines | indent(4) }};
    prompt: |
      raw:{% raw %}{{ secrets.TOKEN }} {% if %}{# kept #}{% endraw %};
      trimmed: {%- raw -%} a {%- endraw -%} ;
      comment: {# {{ unknown }} #} | {#- gone -#} ;
      braces:{{two words}} {a};
      lines:{% if lines %}
      kept{% endif %};
steps:
  - plan: {question: Use a source}
    llm:
      - reply: {call: load, with: {source: text, parameters: {lines: "a\nb"}}}
      - expect:
          tool_result:
            contains:
              - "strings:it's }} .;"
              - "indent:a\nb a\nb;"
              - "raw:{{ secrets.TOKEN }} {% if %}{# kept #};"
              - "trimmed:a;"
              - "comment:  |;"
              - "braces:{{two words}} {a};"
              - "lines:\nkept;"
        reply: Done.
