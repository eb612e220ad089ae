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

bool selection_load(struct selection *selection, struct error *error)
{
    struct suite *suite = &selection->suite;
    char *fixtures = bundle_fixtures();
    struct scenario_checks checks = {fixtures, selection->transcripts_may_be_missing};
    bool ok = find(selection, error) &&
              suite_load(suite, &checks, selection->only.items, selection->only.count, error);
    free(fixtures);
    print_mistakes(suite);
    if (ok && suite->mistake_count)
        return error_set(error, "%zu of %zu scenarios cannot be used", suite->mistake_count,
                         suite->mistake_count + suite->count);
    return ok;
}
