/* `assay export`: writes a recording as a scenario for a person to edit. */
#include "harness/record/export.h"

#include <stdio.h>

#include "harness/cli/cli.h"
#include "harness/cli/selection.h"
#include "src/base/file.h"

#define COMMAND "assay export"

/* A new string, or NULL. Standard output may end up anywhere, so there the path is absolute. */
static char *locate_workdir(const struct scenario *scenario, const char *given, const char *file)
{
    const char *own = yamlx_text(scenario->root, "workdir");
    if (!own)
        return NULL;
    char *folder = given ? mem_strdup(given) : scenario_file(scenario, own);
    char *parent = file ? file_parent(file) : NULL;
    char *path = parent ? file_path_between(parent, folder) : realpath(folder, NULL);
    free(parent);
    free(folder);
    return path;
}

/* A scenario may have been edited, so none is replaced. */
static bool make_room(const char *file, struct error *error)
{
    if (file_exists(file))
        return error_set(error, "%s already exists; remove it, or give another --out", file);
    char *parent = file_parent(file);
    bool ok = file_make_folders(parent, error);
    free(parent);
    return ok;
}

static bool export(struct selection *selection, const char *file, struct error *error)
{
    selection->target_path = selection_find_target(selection->target_path);
    if (!selection_load(selection, error))
        return false;
    if (selection->suite.count != 1)
        return error_set(error, "%s holds %zu scenarios; name one recording",
                         selection->paths.items[0], selection->suite.count);
    if (file && !make_room(file, error))
        return false;
    const struct scenario *scenario = selection->suite.scenarios[0];
    char *workdir = locate_workdir(scenario, selection->workdir, file);
    struct buf text = {0};
    bool ok = export_scenario(&text, scenario, workdir,
                              selection->target ? selection->target->root : NULL, error) &&
              file_write(file ? file : "/dev/stdout", buf_span(&text), error);
    if (ok && file)
        printf("wrote %s\n", file);
    buf_release(&text);
    free(workdir);
    return ok;
}

int cli_export(int argc, char **argv)
{
    struct selection selection = {0};
    const char *file = NULL;
    const struct command_line line = {
        .name = COMMAND,
        .synopsis = "RECORDING",
        .about = "Converts a recorded run into one scenario that you can edit. The LLM's replies "
                 "become `llm` turns, and each agent becomes a script. RECORDING is a folder that "
                 "`assay record --llm` wrote.",
        .options =
            (const struct option_spec[]){
                {"out", "FILE", "Write the scenario to this file, which must not exist",
                 .text = &file, .by_default = "standard output"},
                {"target", "FILE", SELECTION_TARGET_ABOUT, .text = &selection.target_path},
                {"workdir", "FOLDER",
                 "For a gateway: the folder with its recipes and settings, if that has moved",
                 .text = &selection.workdir},
                {0},
            },
        .notes =
            (const struct note[]){
                {"Exit status", "0", "The scenario was written"},
                {NULL, "2", "Bad usage, an invalid recording, or --out already exists"},
                {"Manual", NULL, "docs/guides/reproduce-a-regression.md"},
                {0},
            },
        .examples = "assay export regressions/ferry --out scenarios/ferry.yaml\n",
        .operands = &selection.paths,
    };
    int status;
    struct error error;
    if (options_parse(&line, argc, argv, &status)) {
        status = CLI_EXIT_USAGE;
        if (selection.paths.count != 1)
            options_refuse(COMMAND, "give one recording: the folder that `assay record` wrote");
        else if (export(&selection, file, &error))
            status = CLI_EXIT_OK;
        else
            fprintf(stderr, COMMAND ": %s\n", error.message);
    }
    selection_release(&selection);
    return status;
}
