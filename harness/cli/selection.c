#include "harness/cli/selection.h"

#include <stdio.h>

#include "harness/cli/bundle.h"
#include "harness/report/terminal.h"
#include "src/base/file.h"
#include "src/net/url.h"

void selection_release(struct selection *selection)
{
    free(selection->paths.items);
    free(selection->only.items);
    suite_release(&selection->suite);
    target_file_free(selection->target);
}

const char *selection_find_target(const char *given)
{
    const char *path = target_file_find(given);
    const char *const *near =
        WORDS("assay.yml", "../" SCENARIO_TARGET_FILE, "../../" SCENARIO_TARGET_FILE,
              "../../../" SCENARIO_TARGET_FILE);
    while (!path && *near && !file_exists(*near))
        near++;
    if (!path && *near)
        fprintf(stderr,
                "assay: there is no " SCENARIO_TARGET_FILE
                " in this folder, so none is used. To use %s, give --target %s\n",
                *near, *near);
    return path;
}

bool selection_visit_folders(const char *target_path,
                             bool (*visit)(void *arg, const char *path, struct error *error),
                             void *arg, struct error *error)
{
    char *parent = file_parent(target_path);
    bool ok = true;
    for (const char *const *name = WORDS("scenarios", "regressions"); ok && *name; name++) {
        char *path = strcmp(parent, ".") == 0 ? mem_strdup(*name) : file_join(parent, *name);
        ok = !file_is_folder(path) || visit(arg, path, error);
        free(path);
    }
    free(parent);
    return ok;
}

static bool find_in(void *suite, const char *path, struct error *error)
{
    return suite_find(suite, path, error);
}

static bool is_target_file(const char *path)
{
    return strcmp(path, SCENARIO_TARGET_FILE) == 0 ||
           span_ends_with(span_of(path), "/" SCENARIO_TARGET_FILE);
}

/* `assay lint other/assay.yaml` means that file, and a shell's *.yaml may well name it. */
static bool load_target(struct selection *selection, struct error *error)
{
    const char *path = selection->target_path;
    for (size_t i = 0; selection->may_be_empty && i < selection->paths.count; i++)
        if (is_target_file(selection->paths.items[i]))
            path = selection->paths.items[i];
    if (path && !(selection->target = target_file_load(path, error)))
        return false;
    if (selection->is_bundled && path && selection->target->front->terms)
        return error_set(
            error, "the bundled suite is for a gateway, and %s does not have `front: plan`", path);
    return true;
}

static bool find_path(struct selection *selection, const char *path, struct error *error)
{
    if (url_is_http(path))
        return error_set(error, "expected a file or folder, not a URL. To check a running agent, "
                                "use `assay check URL`");
    return is_target_file(path) || suite_find(&selection->suite, path, error);
}

static bool find(struct selection *selection, struct error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < selection->paths.count; i++)
        ok = find_path(selection, selection->paths.items[i], error);
    if (!selection->paths.count && selection->target && !selection->is_bundled) {
        if (!selection_visit_folders(selection->target->path, find_in, &selection->suite, error))
            return false;
        return selection->suite.count || selection->may_be_empty ||
               error_set(error,
                         "found no scenario in the folders scenarios and regressions beside %s; "
                         "`assay init` writes a first one",
                         selection->target->path);
    }
    if (!selection->paths.count) {
        char *bundled = bundle_scenarios();
        ok = bundle_has(bundled, error) && suite_find(&selection->suite, bundled, error);
        free(bundled);
    }
    return ok && (selection->suite.count || (selection->may_be_empty && selection->target) ||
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

bool selection_refuse_mistakes(const struct suite *suite, struct error *error)
{
    struct buf text = {0};
    for (size_t i = 0; i < suite->mistake_count; i++)
        terminal_add_mistake(&text, suite->mistakes[i]->failure);
    fputs(buf_text(&text), stderr);
    buf_release(&text);
    return !suite->mistake_count ||
           error_set(error, "%zu of %zu scenarios cannot be used", suite->mistake_count,
                     suite->mistake_count + suite->count);
}

static bool read_shard(struct selection *selection, struct error *error)
{
    struct span rest = span_of(selection->shard), first;
    int64_t number, count;
    if (!span_split(&rest, '/', &first) || !span_to_integer(first, &number) ||
        !span_to_integer(rest, &count) || number < 1 || number > count || count > REPORT_MAX_SHARDS)
        return error_set(error,
                         "--shard takes I/N, such as 2/4, with 1 <= I <= N <= %d, not \"%s\"",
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
    if (!load_target(selection, error))
        return false;
    const struct target_file *target = selection->target;
    char *fixtures = bundle_fixtures();
    struct scenario_checks checks = {fixtures,
                                     selection->transcripts_may_be_missing,
                                     selection->workdir,
                                     target ? target->front->terms : NULL,
                                     target ? target->root : NULL,
                                     selection->on_named,
                                     selection->arg};
    bool ok = (!selection->shard || read_shard(selection, error)) && find(selection, error) &&
              suite_load(suite, &checks, selection->only.items, selection->only.count, error);
    free(fixtures);
    struct error told_already;
    ok = selection_refuse_mistakes(suite, ok ? error : &told_already) && ok;
    return ok && (!selection->shard_count || keep_shard(selection, error));
}
