/* `assay schema`. */
#include "harness/cli/cli.h"

#include <stdio.h>

#include "harness/cli/selection.h"
#include "harness/scenario/editor_schema.h"

static int print(json_t *schema)
{
    struct buf text = {0};
    jsonx_write_pretty(&text, schema);
    puts(buf_text(&text));
    buf_release(&text);
    json_decref(schema);
    return CLI_EXIT_OK;
}

/* A standing mock has its kind from assay.yaml, and its replies from a scenario. */
static int print_schema(const char *name, bool of_target_file, const char *target_path)
{
    if (of_target_file)
        return print(editor_schema_new(&target_file_shape, SCENARIO_TARGET_FILE, "replies"));
    struct error error;
    struct target_file *file = target_path ? target_file_load(target_path, &error) : NULL;
    if (target_path && !file)
        return options_refuse(name, "%s", error.message);
    const struct grammar *grammar =
        file && file->front->terms ? &grammar_of_programs : &grammar_of_gateways;
    int status =
        print(editor_schema_new(grammar->scenario, "Assay scenario", file ? "kind" : NULL));
    target_file_free(file);
    return status;
}

int cli_schema(int argc, char **argv)
{
    const char *target_path = NULL;
    bool of_target_file = false;
    const struct option_spec options[] = {
        {"assay-yaml", NULL, "Print the schema of assay.yaml instead", .flag = &of_target_file},
        {"target", "FILE", SELECTION_TARGET_ABOUT, .text = &target_path},
        {0},
    };
    const struct command_line line = {
        .name = "assay schema",
        .about = "Prints the JSON Schema of scenarios, which describes every key. An editor can "
                 "use it to complete keys and mark mistakes; `assay lint` finds more. The schema "
                 "fits the program in assay.yaml, or a gateway if there is no such file.",
        .options = options,
        .notes =
            (const struct note[]){
                {.about = "For an editor with the YAML language server, start each scenario with "
                          "this line: `# yaml-language-server: $schema=PATH`, where PATH is the "
                          "file in which you saved the schema."},
                {0},
            },
        .examples =
            "assay schema >scenario.schema.json\nassay schema --assay-yaml >assay.schema.json\n",
    };
    int status;
    if (!options_parse(&line, argc, argv, &status))
        return status;
    return print_schema(line.name, of_target_file, selection_find_target(target_path));
}
