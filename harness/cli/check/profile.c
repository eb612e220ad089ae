#include "harness/cli/check/profile.h"

#include <stdio.h>
#include <string.h>

#include "harness/check/rules/topics.h"
#include "harness/cli/cli.h"
#include "harness/profile/baseline.h"
#include "src/base/file.h"

bool check_profile_load(const struct check_args *args, struct profile **profile,
                        struct error *error)
{
    const char *baseline = args->baseline_path;
    if (baseline && !args->profile_path && !file_exists(baseline) &&
        !file_write(baseline, span_of("format: 1\n"), error))
        return false;
    const char *path = baseline && file_exists(baseline) ? baseline : args->profile_path;
    *profile = path ? profile_load(path, error) : NULL;
    return *profile || !path;
}

static const struct check *find_check(const char *id)
{
    const struct check *check;
    size_t at = 0;
    while ((check = topics_check_at(at)) && strcmp(check->id, id) != 0)
        at++;
    return check;
}

static void warn_of_stale_ids(const struct profile *profile, const char *list,
                              struct report *report)
{
    const struct yamlx *known = yamlx_get(profile->root, list);
    for (size_t i = 0; known && i < known->count; i++) {
        if (!find_check(known->items[i]->key->text))
            report_add(report, profile_warn_stale(profile, known->items[i]->key));
    }
}

/* The checks that had a verdict */

static bool has_verdict(const struct result *result)
{
    return result && result->status != RESULT_SKIPPED;
}

/* Where the baseline lists the check; NULL if it does not. */
static const struct yamlx *find_listed(const struct profile *profile, const char *id)
{
    const struct yamlx *list = yamlx_get(profile->root, PROFILE_CHECKED);
    for (size_t i = 0; list && i < list->count; i++) {
        if (span_is(yamlx_span(list->items[i]), id))
            return list->items[i];
    }
    return NULL;
}

/* Whether the run should have given the check a verdict, as the baseline's run did, and gave none.
 */
static bool is_lost(const struct check_args *args, const struct profile *profile,
                    const struct check *check, const struct result *result)
{
    const struct session_options *options = &args->session;
    return !has_verdict(result) && find_listed(profile, check->id) &&
           topics_select(options->only, options->only_count, check->id) &&
           (!options->card_only || session_judges_by_card(check)) &&
           !yamlx_get(yamlx_get(profile->root, PROFILE_RACES), check->id);
}

static void fail_lost_checks(const struct check_args *args, const struct profile *profile,
                             struct report *report)
{
    const struct check *check;
    for (size_t i = 0; (check = topics_check_at(i)); i++) {
        struct result *result = report_find(report, check->id);
        if (!is_lost(args, profile, check, result))
            continue;
        if (!result) {
            result = result_new(check->id, check->requirement, NULL);
            result_skip(result, "it applies to none of the agent's dialects and bindings");
            report_add(report, result);
        }
        struct failure *failure =
            result_fail(result, "checked in the baseline", "is now skipped: %s", result->reason);
        failure_point_at(failure, profile->path, buf_span(&profile->source),
                         find_listed(profile, check->id));
        failure->advice = mem_strdup(
            "Fix what made the check stop running, or accept that with --write-baseline");
        free(result->reason);
        result->reason = NULL;
    }
}

/* The new list, in the order of the checks. What this run left out stays as it was. */
static json_t *list_checked(const struct check_args *args, const struct profile *profile,
                            const struct report *report)
{
    json_t *ids = mem_check(json_array());
    const struct check *check;
    for (size_t i = 0; (check = topics_check_at(i)); i++) {
        const struct result *result = report_find(report, check->id);
        if (is_lost(args, profile, check, result))
            printf("no longer checked: %s\n", check->id);
        else if (has_verdict(result) || find_listed(profile, check->id))
            json_array_append_new(ids, json_string(check->id));
    }
    return ids;
}

static void write_baseline(const struct check_args *args, const struct profile *profile,
                           struct baseline *baseline, struct report *report)
{
    struct error error;
    baseline->checked = list_checked(args, profile, report);
    if (baseline_write(baseline, profile, args->baseline_path, &error))
        printf("wrote %s: %zu added, %zu removed, %zu with a new cause; %zu checked\n\n",
               args->baseline_path, baseline->added, baseline->removed, baseline->changed,
               json_array_size(baseline->checked));
    else
        report_give_up(report, CHECK_COMMAND, CLI_EXIT_USAGE, error.message);
}

void check_profile_apply(const struct check_args *args, const struct profile *profile,
                         bool is_whole, struct report *report)
{
    struct baseline baseline = {0};
    for (size_t i = 0; i < report->count; i++) {
        if (args->baseline_path)
            baseline_judge(&baseline, profile, report->results[i]);
        else
            profile_judge(profile, report->results[i]);
    }
    if (is_whole && args->baseline_path)
        write_baseline(args, profile, &baseline, report);
    else if (is_whole)
        fail_lost_checks(args, profile, report);
    warn_of_stale_ids(profile, PROFILE_FAILURES, report);
    warn_of_stale_ids(profile, PROFILE_RACES, report);
    baseline_release(&baseline);
}
