#include "harness/scenario/suite.h"

#include <errno.h>
#include <fnmatch.h>
#include <string.h>

#include "src/base/file.h"
#include "src/base/spelling.h"

void suite_release(struct suite *suite)
{
    for (size_t i = 0; i < suite->count; i++)
        scenario_free(suite->scenarios[i]);
    for (size_t i = 0; i < suite->mistake_count; i++)
        result_free(suite->mistakes[i]);
    free(suite->scenarios);
    free(suite->mistakes);
    json_decref(suite->files);
    *suite = (struct suite){0};
}

/* Finding */

/* What follows `folder` in `path`, or NULL if it does not lie there. */
static const char *below(const char *folder, const char *path)
{
    struct span rest = span_of(path);
    bool inside = folder && span_skip(&rest, folder) &&
                  (span_skip(&rest, "/") || span_is(span_of(folder), "/"));
    return inside ? rest.data : NULL;
}

static size_t stem_size(const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    struct span ending = span_of(strrchr(name, '.'));
    bool is_yaml = span_is_ignoring_case(ending, ".yaml") || span_is_ignoring_case(ending, ".yml");
    return strlen(path) - (name[0] != '.' && is_yaml ? ending.size : 0);
}

/*
 * An id must not depend on how the file was reached, since profiles hold ids. So it comes from the
 * real path where that can be, and from `fallback` where it cannot.
 */
static char *id_of(const char *real_path, const char *fallback)
{
    const char *marker = "/scenarios/";
    char *here = realpath(".", NULL);
    const char *id = below(here, real_path);
    free(here);
    for (const char *at = real_path; (at = strstr(at, marker)); at++)
        id = at + strlen(marker);
    if (!id)
        id = fallback;
    return mem_copy(id, stem_size(id));
}

static bool add_file(void *arg, const char *path, const char *fallback_id, struct error *error)
{
    struct suite *suite = arg;
    char *real_path = realpath(path, NULL);
    if (!real_path)
        return error_set(error, "%s: %s", path, strerror(errno));
    char *id = id_of(real_path, fallback_id);
    const char *earlier = json_string_value(json_object_get(suite->files, id));
    bool ok = !earlier || !strcmp(earlier, real_path) ||
              error_set(error, "%s and %s have the same id, %s; rename one", earlier, path, id);
    if (!earlier) {
        json_object_set_new_nocheck(suite->files, id, json_string_nocheck(real_path));
        suite->scenarios = mem_grow(suite->scenarios, suite->count, sizeof *suite->scenarios);
        suite->scenarios[suite->count++] = scenario_new(id, path);
    }
    free(id);
    free(real_path);
    return ok;
}

/* `inside` is the way to `folder` from the one that was asked for. */
static bool walk_folder(const char *folder, const char *inside, int depth, suite_visitor *visit,
                        void *arg, struct error *error)
{
    if (depth > SUITE_MAX_DEPTH)
        return error_set(error, "%s: folders nest deeper than the limit of %d", folder,
                         SUITE_MAX_DEPTH);
    struct file_list list;
    bool ok = file_list(folder, &list, error);
    for (size_t i = 0; ok && i < list.count; i++) {
        const char *name = list.names[i];
        char *path = file_join(folder, name);
        char *way = file_join(inside, name);
        if (name[0] != '.' && file_is_folder(path))
            ok = walk_folder(path, way, depth + 1, visit, arg, error);
        else if (stem_size(name) < strlen(name) && strcmp(name, SCENARIO_TARGET_FILE) != 0)
            ok = visit(arg, path, way, error);
        free(way);
        free(path);
    }
    file_list_release(&list);
    return ok;
}

bool suite_walk(const char *path, suite_visitor *visit, void *arg, struct error *error)
{
    if (file_is_folder(path))
        return walk_folder(path, ".", 0, visit, arg, error);
    const char *slash = strrchr(path, '/');
    return visit(arg, path, slash ? slash + 1 : path, error);
}

bool suite_find(struct suite *suite, const char *path, struct error *error)
{
    if (!suite->files)
        suite->files = mem_check(json_object());
    return suite_walk(path, add_file, suite, error);
}

/* Selecting */

/* A mistake must not hide a file from a run that was meant to include it. */
static bool may_have_tag(const struct scenario *broken, const char *tag)
{
    struct error error;
    struct span source = buf_span(&broken->source);
    struct yamlx *root = yamlx_parse(source, &error);
    bool found = root ? scenario_has_tag(root, tag) : span_contains(source, tag);
    yamlx_free(root);
    return found;
}

bool suite_selects(const char *pattern, const struct scenario *scenario)
{
    struct span rest = span_of(scenario->id);
    if (span_skip(&rest, pattern) &&
        (!rest.size || rest.data[0] == '/' || span_ends_with(span_of(pattern), "/")))
        return true;
    if (fnmatch(pattern, scenario->id, 0) == 0)
        return true;
    return scenario->root ? scenario_has_tag(scenario->root, pattern)
                          : may_have_tag(scenario, pattern);
}

bool suite_check_pattern(const struct suite *suite, const char *pattern, struct error *error)
{
    for (size_t i = 0; i < suite->count; i++) {
        if (suite_selects(pattern, suite->scenarios[i]))
            return true;
    }
    char **folders = mem_resize(NULL, suite->count + 1, sizeof *folders);
    struct spelling spelling = {.typed = pattern};
    for (size_t i = 0; i < suite->count; i++) {
        const struct scenario *scenario = suite->scenarios[i];
        const struct yamlx *tags = yamlx_get(scenario->root, "tags");
        for (size_t t = 0; tags && t < tags->count; t++)
            spelling_consider(&spelling, tags->items[t]->text);
        spelling_consider(&spelling, scenario->id);
        folders[i] = file_parent(scenario->id);
        spelling_consider(&spelling, folders[i]);
    }
    if (spelling.best)
        error_set(error, "\"%s\" selects no scenario; did you mean \"%s\"?", pattern,
                  spelling.best);
    else
        error_set(error, "\"%s\" selects no scenario; `assay list` shows them", pattern);
    for (size_t i = 0; i < suite->count; i++)
        free(folders[i]);
    free(folders);
    return false;
}

static struct result *load(struct scenario *scenario, const struct scenario_checks *checks)
{
    struct error error;
    if (scenario_load(scenario, checks, &error))
        return NULL;
    struct result *mistake = result_new(scenario->id, NULL, scenario->path);
    struct failure *failure = result_fail(mistake, NULL, "%s", error.message);
    if (error.line)
        failure_point_at_error(failure, scenario->path, buf_span(&scenario->source), &error);
    return mistake;
}

bool suite_load(struct suite *suite, const struct scenario_checks *checks,
                const char *const *patterns, size_t pattern_count, struct error *error)
{
    size_t found = suite->count;
    suite->mistakes = mem_resize(NULL, found + 1, sizeof *suite->mistakes);
    suite->count = 0;
    for (size_t i = 0; i < found; i++) {
        struct scenario *scenario = suite->scenarios[i];
        struct result *mistake = load(scenario, checks);
        if (mistake || suite->keeps == SUITE_BOTH ||
            scenario_is_case(scenario) == (suite->keeps == SUITE_CASES)) {
            suite->mistakes[suite->count] = mistake;
            suite->scenarios[suite->count++] = scenario;
        } else {
            scenario_free(scenario);
        }
    }
    bool ok =
        suite->count || !found ||
        error_set(error, suite->keeps == SUITE_CASES
                             ? "found no case; a case is a scenario with the key \"client\""
                             : "found only cases for clients, which `assay check-client` runs");
    found = suite->count;
    for (size_t p = 0; ok && p < pattern_count; p++)
        ok = suite_check_pattern(suite, patterns[p], error);

    suite->count = 0;
    for (size_t i = 0; i < found; i++) {
        struct scenario *scenario = suite->scenarios[i];
        struct result *mistake = suite->mistakes[i];
        bool selected = pattern_count == 0;
        for (size_t p = 0; !selected && p < pattern_count; p++)
            selected = suite_selects(patterns[p], scenario);
        if (selected && mistake)
            suite->mistakes[suite->mistake_count++] = mistake;
        else
            result_free(mistake);
        if (selected && !mistake)
            suite->scenarios[suite->count++] = scenario;
        else
            scenario_free(scenario);
    }
    return ok;
}
