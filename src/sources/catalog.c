#include "src/sources/catalog.h"

#include <string.h>
#include <strings.h>

#include "src/sources/scan.h"

struct catalog {
    size_t references;
    struct scan scan; /* holds only the permitted sources, in order of name */
};

/* As a dictionary has it, which is Bindu's order for plain names: xml comes before Zfold. */
static int compare_sources(const void *a, const void *b)
{
    const char *first = (*(const struct source *const *)a)->name;
    const char *second = (*(const struct source *const *)b)->name;
    int order = strcasecmp(first, second);
    return order ? order : strcmp(second, first);
}

/* The one place where `permission.recipe` is asked. What is not kept cannot leak by any path. */
static void drop_denied(struct scan *scan, const struct permissions *more)
{
    size_t kept = 0;
    for (size_t i = 0; i < scan->count; i++) {
        struct source *source = scan->sources[i];
        if (permissions_allow(&scan->planner.permissions, "recipe", source->name) &&
            permissions_allow(more, "recipe", source->name))
            scan->sources[kept++] = source;
        else
            source_free(source);
    }
    scan->count = kept;
}

struct catalog *catalog_load(const char *folder, struct error *error)
{
    return catalog_load_within(folder, &(struct permissions){0}, error);
}

struct catalog *catalog_load_within(const char *folder, const struct permissions *more,
                                    struct error *error)
{
    struct catalog *catalog = mem_alloc(sizeof *catalog);
    catalog->references = 1;
    struct scan *scan = &catalog->scan;
    if (!scan_init(scan, folder, error)) {
        catalog_unref(catalog);
        return NULL;
    }
    drop_denied(scan, more);
    if (scan->count)
        qsort(scan->sources, scan->count, sizeof(struct source *), compare_sources);
    return catalog;
}

struct catalog *catalog_ref(struct catalog *catalog)
{
    catalog->references++;
    return catalog;
}

void catalog_unref(struct catalog *catalog)
{
    if (!catalog || --catalog->references)
        return;
    scan_release(&catalog->scan);
    free(catalog);
}

const struct planner_file *catalog_planner(const struct catalog *catalog)
{
    return &catalog->scan.planner;
}

const struct source *catalog_find(const struct catalog *catalog, struct span name)
{
    for (size_t i = 0; i < catalog->scan.count; i++) {
        if (span_is(name, catalog->scan.sources[i]->name))
            return catalog->scan.sources[i];
    }
    return NULL;
}

const struct source *catalog_next(const struct catalog *catalog, enum source_kind kind,
                                  size_t *cursor)
{
    while (*cursor < catalog->scan.count) {
        const struct source *source = catalog->scan.sources[(*cursor)++];
        if (source->kind == kind)
            return source;
    }
    return NULL;
}

size_t catalog_count(const struct catalog *catalog, enum source_kind kind)
{
    size_t count = 0;
    for (size_t cursor = 0; catalog_next(catalog, kind, &cursor);)
        count++;
    return count;
}

const json_t *catalog_diagnostics(const struct catalog *catalog)
{
    return catalog->scan.diagnostics;
}
