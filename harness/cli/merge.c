/* `assay merge`: one verdict from the JSON reports of shards, which passes only if it is whole. */
#include "harness/cli/cli.h"

#include <string.h>

#include "harness/cli/reporting.h"
#include "harness/report/console.h"
#include "src/base/file.h"
#include "src/base/options.h"

#define COMMAND "assay merge"

struct merge {
    struct report report;
    json_t *sources; /* id to the file that it came from */
    size_t parts;    /* how many have been taken */
    size_t shard_count;
    bool has_shard[REPORT_MAX_SHARDS + 1];
};

PRINTF_LIKE(3, 4)
static void give_up(struct merge *merge, int exit_code, const char *format, ...)
{
    struct buf reason = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&reason, format, args);
    va_end(args);
    report_give_up(&merge->report, COMMAND, exit_code, buf_text(&reason));
    buf_release(&reason);
}

static void take_shard(struct merge *merge, const struct report *part, const char *path)
{
    if (!merge->parts)
        merge->shard_count = part->shard_count;
    if (part->shard_count != merge->shard_count)
        give_up(merge, CLI_EXIT_USAGE, "%s has a different number of shards than the first report",
                path);
    else if (part->shard && merge->has_shard[part->shard])
        give_up(merge, CLI_EXIT_USAGE, "%s repeats shard %zu", path, part->shard);
    merge->has_shard[part->shard] = true;
}

/* Shards run side by side, so the whole lasts from the first start to the last end. */
static void take_times(struct report *whole, const struct report *part, bool is_first)
{
    int64_t end_ms = part->started_ms + (int64_t)part->duration_ms;
    if (!is_first && whole->started_ms + (int64_t)whole->duration_ms > end_ms)
        end_ms = whole->started_ms + (int64_t)whole->duration_ms;
    if (is_first || part->started_ms < whole->started_ms)
        whole->started_ms = part->started_ms;
    whole->duration_ms = (uint64_t)(end_ms - whole->started_ms);
}

/* Every shard warns of the same stale profile entries. Any other repeat is a mistake, but is kept.
 */
static void take_results(struct merge *merge, struct report *part, const char *path)
{
    json_t *ids = mem_check(json_object());
    bool has_complained = false;
    for (size_t i = 0; i < part->count; i++) {
        struct result *result = part->results[i];
        const char *source = json_string_value(json_object_get(merge->sources, result->id));
        if (source && result->status == RESULT_WARNING)
            continue;
        if (source && !has_complained)
            give_up(merge, CLI_EXIT_USAGE, "%s is in both %s and %s", result->id, source, path);
        has_complained |= source != NULL;
        json_object_set_new(ids, result->id, jsonx_string(span_of(path)));
        report_add(&merge->report, result);
        part->results[i] = NULL;
    }
    json_object_update(merge->sources, ids);
    json_decref(ids);
}

static void take_part(struct merge *merge, struct report *part, const char *path)
{
    if (part->error)
        give_up(merge, part->exit_code ? part->exit_code : CLI_EXIT_USAGE, "%s has no verdict: %s",
                path, part->error);
    else if (!merge->report.exit_code)
        merge->report.exit_code = part->exit_code;
    for (size_t i = 0; i < json_array_size(part->judged); i++)
        report_name_target(&merge->report, json_incref(json_array_get(part->judged, i)));
    take_shard(merge, part, path);
    take_times(&merge->report, part, !merge->parts++);
    take_results(merge, part, path);
}

static void take_file(struct merge *merge, const char *path)
{
    struct error error;
    struct buf text = {0};
    struct report part = {0};
    if (file_read(path, REPORT_MAX_BYTES, &text, &error) &&
        (report_read_json(&part, buf_span(&text), &error) || error_in_file(&error, path)))
        take_part(merge, &part, path);
    else
        give_up(merge, CLI_EXIT_USAGE, "%s", error.message);
    report_release(&part);
    buf_release(&text);
}

static int compare_ids(const void *a, const void *b)
{
    return strcmp((*(struct result *const *)a)->id, (*(struct result *const *)b)->id);
}

static void conclude(struct merge *merge)
{
    struct report *report = &merge->report;
    for (size_t i = 1; i <= merge->shard_count; i++) {
        if (!merge->has_shard[i])
            give_up(merge, CLI_EXIT_USAGE, "shard %zu/%zu is missing", i, merge->shard_count);
    }
    if (report->count)
        qsort(report->results, report->count, sizeof *report->results, compare_ids);
    if (report->exit_code)
        return;
    if (report_count(report, RESULT_FAILED))
        report->exit_code = CLI_EXIT_FAILED;
    else if (report_count(report, RESULT_SKIPPED) == report->count)
        give_up(merge, CLI_EXIT_USAGE, "nothing was judged");
}

static void take_files(struct merge *merge, const struct arguments *paths)
{
    if (!paths->count)
        give_up(merge, CLI_EXIT_USAGE, "name the JSON reports to merge");
    for (size_t i = 0; i < paths->count; i++)
        take_file(merge, paths->items[i]);
    conclude(merge);
    console_print_failures(&merge->report);
}

static int merge_files(const struct arguments *paths, const struct arguments *targets,
                       const char *refusal)
{
    struct merge merge = {.sources = mem_check(json_object())};
    struct inputs inputs = {0};
    for (size_t i = 0; i < paths->count; i++)
        inputs_add(&inputs, paths->items[i]);
    struct reporting reporting = reporting_begin(COMMAND, targets, &inputs, refusal, &merge.report);
    reporting.has_own_times = true;
    if (!merge.report.error)
        take_files(&merge, paths);
    inputs_release(&inputs);
    json_decref(merge.sources);
    return reporting_end(&reporting);
}

int cli_merge(int argc, char **argv)
{
    struct arguments paths = {0}, targets = {0};
    const struct option_spec options[] = {
        {"report", "KIND=FILE", REPORT_OPTION_ABOUT, .list = &targets},
        {0},
    };
    const struct command_line line = {
        .name = COMMAND,
        .synopsis = "REPORT.json...",
        .about = "Merges the JSON reports of shards, prints the failures and the summary, and "
                 "writes reports of any kind. Given one report, it converts it.",
        .options = options,
        .notes =
            (const struct note[]){
                {"Exit status", "0", "Every report passed, and no shard is missing"},
                {NULL, "1", "A report has a failure, or its run was killed"},
                {NULL, "2",
                 "Bad usage, a file that is not a report, a missing or repeated shard, a scenario "
                 "that is in two reports, or no verdict at all"},
                {.about = "If a run ended early, such as with 3 for a target that did not start, "
                          "the merge exits with that run's code."},
                {"Manual", NULL, "docs/guides/run-in-ci.md and docs/reference/file-formats.md"},
                {0},
            },
        .examples = "assay merge shard-*.json --report html=report.html\n",
        .operands = &paths,
    };
    struct error error;
    bool helped;
    bool valid = options_read(&line, argc, argv, &helped, &error);
    int status = helped ? CLI_EXIT_OK : merge_files(&paths, &targets, valid ? NULL : error.message);
    free(paths.items);
    free(targets.items);
    return status;
}
