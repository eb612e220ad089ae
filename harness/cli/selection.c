#include "harness/cli/selection.h"

#include <stdio.h>

#include "harness/cli/bundle.h"
#include "harness/report/terminal.h"
#include "src/base/file.h"

void selection_release(struct selection *selection)
{
    free(selection->paths.items);
    free(selection->only.items);
    suite_release(&selection->suite);
}

static bool find(struct selection *selection, struct error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < selection->paths.count; i++)
        ok = suite_find(&selection->suite, selection->paths.items[i], error);
    if (!selection->paths.count) {
        char *bundled = bundle_scenarios();
        ok = suite_find(&selection->suite, bundled, error);
        free(bundled);
    }
    return ok && (selection->suite.count ||
                  error_set(error, "found no scenario; they are files that end in .yaml"));
}

json_t *selection_all_ids(const struct selection *selection)
{
    for (size_t i = 0; i < selection->paths.count; i++)
        if (!file_is_folder(selection->paths.items[i]))
            return NULL;
    json_t *ids = mem_check(json_copy(selection->suite.files));
    struct suite bundled = {0};
    struct error none_is_bundled;
    char *folder = bundle_scenarios();
    if (suite_find(&bundled, folder, &none_is_bundled))
        json_object_update(ids, bundled.files);
    suite_release(&bundled);
    free(folder);
    return ids;
}

static void print_mistakes(const struct suite *suite)
{
    struct buf text = {0};
    for (size_t i = 0; i < suite->mistake_count; i++)
        terminal_add_mistake(&text, suite->mistakes[i]->failure);
    fputs(buf_text(&text), stderr);
    buf_release(&text);
}

static bool read_shard(struct selection *selection, struct error *error)
{
    struct span rest = span_of(selection->shard), first;
    int64_t number, count;
    if (!span_split(&rest, '/', &first) || !span_to_integer(first, &number) ||
        !span_to_integer(rest, &count) || number < 1 || number > count || count > REPORT_MAX_SHARDS)
        return error_set(error, "--shard takes I/N with 1 <= I <= N <= %d, not \"%s\"",
                         REPORT_MAX_SHARDS, selection->shard);
    selection->shard_number = (size_t)number;
    selection->shard_count = (size_t)count;
    return true;
}

/* Deals the scenarios out in turn, so that each shard gets its part of a slow folder. */
static bool keep_shard(struct selection *selection, struct error *error)
{
    struct suite *suite = &selection->suite;
    size_t selected = suite->count;
    suite->count = 0;
    for (size_t i = 0; i < selected; i++) {
        if (i % selection->shard_count + 1 == selection->shard_number)
            suite->scenarios[suite->count++] = suite->scenarios[i];
        else
            scenario_free(suite->scenarios[i]);
    }
    return suite->count ||
           error_set(error, "shard %s of %zu scenarios is empty", selection->shard, selected);
}

bool selection_load(struct selection *selection, struct error *error)
{
    struct suite *suite = &selection->suite;
    char *fixtures = bundle_fixtures();
    struct scenario_checks checks = {fixtures, selection->transcripts_may_be_missing,
                                     selection->workdir};
    bool ok = (!selection->shard || read_shard(selection, error)) && find(selection, error) &&
              suite_load(suite, &checks, selection->only.items, selection->only.count, error);
    free(fixtures);
    print_mistakes(suite);
    if (ok && suite->mistake_count)
        return error_set(error, "%zu of %zu scenarios cannot be used", suite->mistake_count,
                         suite->mistake_count + suite->count);
    return ok && (!selection->shard_count || keep_shard(selection, error));
}
