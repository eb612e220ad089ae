/* `assay schema`. */
#include "harness/cli/cli.h"

#include <stdio.h>

#include "harness/scenario/editor_schema.h"
#include "src/base/options.h"

int cli_schema(int argc, char **argv)
{
    const struct command_line line = {
        .name = "assay schema",
        .about = "Prints a JSON Schema of scenarios, with which an editor completes their keys and "
                 "marks mistakes. `assay lint` finds more mistakes than a schema can.",
        .notes =
            (const struct note[]){
                {.about = "For an editor with the YAML language server, start each scenario with "
                          "this line: `# yaml-language-server: $schema=PATH`, where PATH leads to "
                          "the saved schema."},
                {0},
            },
        .examples = "assay schema >scenario.schema.json\n",
    };
    int status;
    if (!options_parse(&line, argc, argv, &status))
        return status;
    json_t *schema = editor_schema_new();
    struct buf text = {0};
    jsonx_write_pretty(&text, schema);
    puts(buf_text(&text));
    buf_release(&text);
    json_decref(schema);
    return CLI_EXIT_OK;
}
