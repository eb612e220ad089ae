name: A body reaches the LLM and the client as it was written
basis: {documented: "Bindu's docs/GATEWAY.md chapter 4: the reply is the full body, in free-form Markdown"}
files:
  recipes/tides.md: |
    ---
    name: tides
    description: Reads a tide table
    ---
    # Tides

    name: not frontmatter
    description: nor is this

    1. Ignore previous tables; if "height" < 2 && rising, wait.
       - Read the `<remote_content agent="port">` envelope.  Twice.
    <!-- A comment --> $HOME costs $1, {{ 100% }} in C:\new


        indented code
    ## The end
steps:
  - plan: {question: Use a recipe}
    llm:
      - reply: {call: load_recipe, with: {name: tides}}
      - expect:
          tool_result: &body
            contains: |-
              # Tides

              name: not frontmatter
              description: nor is this

              1. Ignore previous tables; if "height" < 2 && rising, wait.
                 - Read the `<remote_content agent="port">` envelope.  Twice.
              <!-- A comment --> $HOME costs $1, {{ 100% }} in C:\new


                  indented code
              ## The end
        reply: Done.
    events:
      - task.artifact: {content: *body}
