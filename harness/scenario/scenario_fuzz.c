/*
 * YAML and scenarios. A byte order mark and CRLF change nothing, and an error has a line or names
 * the file.
 */
#include "harness/scenario/scenario.h"

#include "src/base/fuzz/testkit.h"

static bool read_scenario(struct span input, struct buf *log)
{
    const struct scenario_checks checks = {"fixtures", .transcripts_may_be_missing = true};
    struct scenario *scenario = scenario_new("a", fuzz_put("a.yaml", input));
    struct error error = {0};
    bool ok = scenario_load(scenario, &checks, &error);
    if (ok) {
        fuzz_require(scenario_name(scenario) != NULL);
        json_t *tree = yamlx_to_json(scenario->root);
        jsonx_write(log, tree);
        json_decref(tree);
    } else {
        fuzz_require_error(&error, input);
        fuzz_require(error.line > 0 || span_contains(span_of(error.message), scenario->path));
        buf_printf(log, "%d:%d: %s", error.line, error.column, error.message);
    }
    scenario_free(scenario);
    return ok;
}

static bool run(struct span input)
{
    return fuzz_any_editor(read_scenario, input);
}

const struct fuzz_target fuzz_target = {
    .run = run,
    .files = FUZZ_LIST("scenarios/*/*.yaml"),
    .words = FUZZ_LIST("&a ", "*a", "<<: ", "${", "}", "[]", "{}", "null", "\t", "\"\\0\"", "-1",
                       "99999999999999999999", "matches: ", "é"),
};
