#include "src/gateway/sources_command.h"

#include <stdio.h>

#include "src/base/options.h"
#include "src/gateway/config.h"
#include "src/gateway/sources_report.h"
#include "src/gateway/sources_table.h"

struct options {
    bool json, strict;
};

static bool print(const json_t *report, struct options options, struct error *error)
{
    struct buf out = {0};
    if (options.json) {
        jsonx_write_pretty(&out, report);
        buf_add_char(&out, '\n');
    } else {
        sources_table_write(&out, report);
    }
    bool written = fputs(buf_text(&out), stdout) >= 0 && fflush(stdout) == 0;
    buf_release(&out);
    return written || error_set(error, "standard output could not be written");
}

static bool show(const struct config *config, struct options options, struct error *error)
{
    struct library *library = config_load_library(config, error);
    if (!library)
        return false;
    json_t *report = sources_report(library);
    bool ok = print(report, options, error);
    if (ok && options.strict && sources_table_count_skipped(report))
        ok = error_set(error, "--strict: a file was skipped");
    json_decref(report);
    library_unref(library);
    return ok;
}

static int run(struct options options)
{
    struct config config;
    struct error error;
    bool ok = config_init(&config, &error);
    for (size_t i = 0; i < json_array_size(config.warnings); i++)
        fprintf(stderr, "assay-gateway: warning: %s\n",
                json_string_value(json_array_get(config.warnings, i)));
    ok = ok && show(&config, options, &error);
    if (!ok)
        fprintf(stderr, "assay-gateway: %s\n", error.message);
    config_release(&config);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

int sources_command(int argc, char **argv)
{
    struct options options = {0};
    const struct command_line line = {
        .name = "assay-gateway sources",
        .about = "Lists the recipes, skills and agents that a gateway started in this folder would "
                 "load, with any errors in their files and their estimated cost in tokens. It "
                 "opens no connection, so it leaves out the skills of live catalogs.",
        .options =
            (const struct option_spec[]){
                {"json", NULL, "Print one JSON object instead of a table", .flag = &options.json},
                {"strict", NULL, "Exit with 1 if a file was skipped because of an error",
                 .flag = &options.strict},
                {0},
            },
        .notes =
            (const struct note[]){
                {"Keys of --json", "sources",
                 "Each has name, kind, description, body, path, files, tools, tokens, denied, "
                 "hidden_from_model and hidden_from_user"},
                {NULL, "diagnostics",
                 "Each has path, code, message and level, which is error if the file was skipped, "
                 "or else warning"},
                {NULL, "tokens", "The totals: listing, body and files"},
                {NULL, "sources_on", "Whether load, delegate and slash names are on"},
                {"Exit status", "0", "The list was printed"},
                {NULL, "1",
                 "An invalid setting, agents/planner.md or recipe in recipes/; or, with --strict, "
                 "a file was skipped"},
                {NULL, "2", "Bad usage"},
                {"Manual", NULL, "docs/gateway/recipes.md"},
                {0},
            },
        .examples = "assay-gateway sources --strict\n"
                    "assay-gateway sources --json | jq -r '.sources[].name'\n",
    };
    int status;
    return options_parse(&line, argc, argv, &status) ? run(options) : status;
}
