#include "harness/cli/check/client_baseline.h"

#include <stdio.h>

#include "harness/cli/cli.h"
#include "harness/profile/baseline.h"

/* A client that has lost an interface, or a case, must not pass for what it no longer does. */
static void fail_lost_cases(const struct profile *profile, struct report *report)
{
    const struct yamlx *checked = yamlx_get(profile->root, PROFILE_CHECKED);
    for (size_t i = 0; checked && i < checked->count; i++) {
        struct result *result = report_find(report, checked->items[i]->text);
        if (!result || result->status != RESULT_SKIPPED)
            continue;
        struct failure *failure =
            result_fail(result, "checked in the baseline", "is now skipped: %s", result->reason);
        failure_point_at(failure, profile->path, buf_span(&profile->source), checked->items[i]);
        free(result->reason);
        result->reason = NULL;
        return; /* the rest most likely follow from it */
    }
}

/* What this run left out stays as it was. */
static json_t *list_checked(const struct profile *profile, const struct report *report)
{
    const struct yamlx *old = yamlx_get(profile->root, PROFILE_CHECKED);
    json_t *ids = mem_check(json_array());
    for (size_t i = 0; i < report->count; i++)
        if (report->results[i]->status != RESULT_SKIPPED)
            json_array_append_new(ids, json_string(report->results[i]->id));
    for (size_t i = 0; old && i < old->count; i++)
        if (!report_find(report, old->items[i]->text))
            json_array_append_new(ids, json_string(old->items[i]->text));
    return ids;
}

void client_baseline_write(struct profile *profile, const char *path, struct report *report)
{
    struct baseline baseline = {.checked = list_checked(profile, report)};
    struct error error;
    for (size_t i = 0; i < report->count; i++)
        baseline_judge(&baseline, profile, report->results[i]);
    if (baseline_write(&baseline, profile, path, &error))
        printf("wrote %s: %zu added, %zu removed, %zu with a new cause; %zu checked\n\n", path,
               baseline.added, baseline.removed, baseline.changed,
               json_array_size(baseline.checked));
    else
        report_give_up(report, CLIENT_COMMAND, CLI_EXIT_USAGE, error.message);
    baseline_release(&baseline);
}

void client_baseline_apply(struct profile *profile, const struct suite *cases,
                           struct report *report)
{
    for (size_t i = 0; i < report->count; i++)
        profile_judge(profile, report->results[i]);
    if (!report_count(report, RESULT_FAILED))
        fail_lost_cases(profile, report);
    const struct yamlx *known = yamlx_get(profile->root, PROFILE_FAILURES);
    for (size_t i = 0; known && i < known->count; i++)
        if (!json_object_get(cases->files, known->items[i]->key->text))
            report_add(report, profile_warn_stale(profile, known->items[i]->key));
}
