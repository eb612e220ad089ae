name: A parameter is the value of the call as text, or its default if that is absent or null
basis: {policy: "docs/gateway/recipes.md"}
requires: [sources]
files:
  notes.txt: Never opened
  .goose/recipes/pack.yaml: |
    description: Drafts a packing list
    parameters:
      - {key: item, default: hat, options: [hat, coat]} # only a select keeps to them
      - {key: season, input_type: select, options: [summer, winter], default: any}
      - {key: notes, input_type: file, default: notes.txt}
      - {key: cold, input_type: boolean, default: true}
    prompt: ({{ item }}|{{ season }}|{{ notes }}|{% if cold %}cold{% endif %})
steps:
  - plan: {question: Use a source}
    llm:
      - reply:
          - {call: load, with: {source: pack, parameters: {item: null, season: any}}}
          - {call: load, with: {source: pack, parameters: {item: "", season: summer, cold: "yes"}}}
          - {call: load, with: {source: pack, parameters: {item: [1, a]}}}
      - expect:
          tool_results:
            - {contains: (hat|any|notes.txt|cold)}
            - {contains: (|summer|notes.txt|)}
            - {contains: '([1,"a"]|any|notes.txt|cold)'}
        reply: Done.
