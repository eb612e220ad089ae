#include "harness/run/run_testkit.h"

#include <string.h>

#include "harness/profile/profile.h"
#include "harness/scenario/scenario.h"
#include "harness/target/target_file.h"
#include "src/base/file.h"
#include "src/base/testkit.h"

static void keep_result(void *arg, struct result *result)
{
    struct puppet_run *run = arg;
    run->results = mem_grow(run->results, run->count, sizeof *run->results);
    run->results[run->count++] = result;
}

static void forget_results(struct puppet_run *run)
{
    while (run->count > 0)
        result_free(run->results[--run->count]);
    free(run->results);
    free(run->end.reason);
    run->results = NULL;
}

static struct scenario *load_scenario(const char *folder, size_t number, const char *yaml,
                                      const struct target_file *file)
{
    struct error error;
    char *id = buf_format("%zu", number), *path = buf_format("%s/%zu.yaml", folder, number);
    char *text = buf_format("%s\nname: A case\n", yaml);
    struct scenario *scenario = scenario_new(id, path);
    struct scenario_checks checks = {.transcripts_may_be_missing = true,
                                     .terms = file ? file->front->terms : NULL,
                                     .standing = file ? file->root : NULL};
    if (!file_write(path, span_of(text), &error) || !scenario_load(scenario, &checks, &error))
        fail_msg("%d:%d: %s, in:\n%s", error.line, error.column, error.message, yaml);
    free(id);
    free(path);
    free(text);
    return scenario;
}

static struct target_file *load_target(const char *folder, const char *yaml)
{
    struct error error;
    char *path = file_join(folder, SCENARIO_TARGET_FILE);
    struct target_file *file =
        file_write(path, span_of(yaml), &error) ? target_file_load(path, &error) : NULL;
    if (!file)
        fail_msg("%s", error.message);
    free(path);
    return file;
}

void puppet_run(struct puppet_run *run, const char *const *texts)
{
    struct error error;
    forget_results(run);
    if (!run->folder)
        run->folder = mem_check(file_make_scratch_folder("assay-test-", &error));
    struct target_file *file = run->target ? load_target(run->folder, run->target) : NULL;
    size_t count = 0;
    struct scenario **scenarios = NULL;
    for (; texts[count]; count++) {
        scenarios = mem_grow(scenarios, count, sizeof *scenarios);
        scenarios[count] = load_scenario(run->folder, count, texts[count], file);
    }

    struct profile *profile = mem_check(profile_load("harness/profile/reference.yaml", &error));
    profile->late_ms = run->late_ms;
    char *results_folder = file_join(run->folder, "results");
    struct run_options options = run->options;
    options.gateway_command = options.gateway_command ? options.gateway_command : PUPPET_COMMAND;
    if (file)
        options.gateway_command = yamlx_text(file->settings, "start");
    options.target_file = file;
    options.profile = profile;
    options.results_folder = results_folder;
    options.on_result = keep_result;
    options.arg = run;
    run->end = run_scenarios(scenarios, count, &options);

    while (count > 0)
        scenario_free(scenarios[--count]);
    free(scenarios);
    free(results_folder);
    profile_free(profile);
    target_file_free(file);
}

void puppet_release(struct puppet_run *run)
{
    struct error error;
    forget_results(run);
    assert_true(file_remove_tree(run->folder, &error));
    free(run->folder);
}

static void describe_failure(struct buf *out, const struct failure *failure)
{
    buf_printf(out, " %d: %s: %s", failure->place.line, failure->title ? failure->title : "",
               failure->reason);
    if (failure->subject)
        buf_printf(out, "; %s = ", failure->subject);
    if (failure->value)
        jsonx_write(out, failure->value);
    for (size_t i = 0; i < failure->note_count; i++)
        buf_printf(out, "; %s", failure->notes[i]);
}

const char *puppet_verdict(const struct puppet_run *run, const char *id)
{
    static char verdict[4096];
    struct buf text = {0};
    for (size_t i = 0; i < run->count; i++) {
        const struct result *result = run->results[i];
        if (strcmp(result->id, id) != 0)
            continue;
        buf_add_text(&text, result_status_name(result->status));
        if (result->failure)
            describe_failure(&text, result->failure);
    }
    if (text.size == 0 && run->end.outcome == RUN_INTERRUPTED)
        buf_printf(&text, "the run was interrupted by signal %d", run->end.signal);
    if (text.size == 0 && run->end.outcome == RUN_NOT_STARTED)
        buf_printf(&text, "the run did not start: %s", run->end.reason);
    snprintf(verdict, sizeof verdict, "%s", text.size ? buf_text(&text) : "no result");
    buf_release(&text);
    return verdict;
}

void puppet_check(const struct puppet_case *cases, size_t count, double timeout_scale)
{
    const char **texts = mem_alloc((count + 1) * sizeof *texts);
    for (size_t i = 0; i < count; i++)
        texts[i] = cases[i].scenario;
    struct puppet_run run = {.options = {.jobs = 8, .timeout_scale = timeout_scale}};
    puppet_run(&run, texts);

    size_t wrong = 0;
    for (size_t i = 0; i < count; i++) {
        char *id = buf_format("%zu", i);
        const char *verdict = puppet_verdict(&run, id);
        if (!strstr(verdict, cases[i].verdict)) {
            print_error("%s\n  wanted: %s\n  got:    %s\n", texts[i], cases[i].verdict, verdict);
            wrong++;
        }
        free(id);
    }
    size_t results = run.count;
    puppet_release(&run);
    free(texts);
    assert_int_equal(wrong, 0);
    assert_int_equal(results, count);
}
