#include "src/sources/catalog.h"

#include <string.h>
#include <strings.h>

#include "src/sources/scan.h"

/* Some of the permitted sources. */
struct view {
    const struct source **sources;
    size_t count;
};

struct catalog {
    size_t references;
    bool sources_on;
    struct permissions more; /* besides those of the planner's file */
    struct scan scan;        /* owns the sources, but a denied one leaves NULL there */
    struct source **denied;  /* and is owned here, where no lookup goes */
    size_t denied_count;
    struct view all;                      /* in the order found */
    struct view kinds[SOURCE_KIND_COUNT]; /* in order of name */
};

/* As a dictionary has it, which is Bindu's order for plain names: xml comes before Zfold. */
static int compare_sources(const void *a, const void *b)
{
    const char *first = (*(const struct source *const *)a)->name;
    const char *second = (*(const struct source *const *)b)->name;
    int order = strcasecmp(first, second);
    return order ? order : strcmp(second, first);
}

static void view_add(struct view *view, const struct source *source)
{
    view->sources = mem_grow(view->sources, view->count, sizeof(struct source *));
    view->sources[view->count++] = source;
}

static void keep_permitted(struct catalog *catalog)
{
    struct scan *scan = &catalog->scan;
    for (size_t i = 0; i < scan->count; i++) {
        struct source *source = scan->sources[i];
        if (catalog_allows(catalog, "recipe", source->name)) {
            view_add(&catalog->all, source);
            view_add(&catalog->kinds[source->kind], source);
        } else {
            catalog->denied =
                mem_grow(catalog->denied, catalog->denied_count, sizeof(struct source *));
            catalog->denied[catalog->denied_count++] = source;
            scan->sources[i] = NULL;
        }
    }
    for (struct view *view = catalog->kinds; view < catalog->kinds + SOURCE_KIND_COUNT; view++) {
        if (view->count)
            qsort(view->sources, view->count, sizeof(struct source *), compare_sources);
    }
}

static bool wants_sources(const struct scan *scan, const struct catalog_options *options)
{
    if (options->mode != CATALOG_AUTO)
        return options->mode == CATALOG_ON;
    /* Playbooks are found first, so the last source tells whether there is any other. */
    return options->has_live_catalogs ||
           (scan->count && scan->sources[scan->count - 1]->kind != SOURCE_PLAYBOOK);
}

struct catalog *catalog_load(const char *folder, const struct catalog_options *options,
                             struct error *error)
{
    struct catalog *catalog = mem_alloc(sizeof *catalog);
    catalog->references = 1;
    if (!scan_init(&catalog->scan, folder, options, error)) {
        catalog_unref(catalog);
        return NULL;
    }
    catalog->sources_on = wants_sources(&catalog->scan, options);
    if (options->permissions)
        catalog->more = permissions_copy(options->permissions);
    keep_permitted(catalog);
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
    permissions_release(&catalog->more);
    for (size_t i = 0; i < catalog->denied_count; i++)
        source_free(catalog->denied[i]);
    free(catalog->denied);
    free(catalog->all.sources);
    for (size_t i = 0; i < SOURCE_KIND_COUNT; i++)
        free(catalog->kinds[i].sources);
    free(catalog);
}

const struct planner_file *catalog_planner(const struct catalog *catalog)
{
    return &catalog->scan.planner;
}

bool catalog_allows(const struct catalog *catalog, const char *key, const char *name)
{
    return permissions_allow(&catalog->scan.planner.permissions, key, name) &&
           permissions_allow(&catalog->more, key, name);
}

bool catalog_denies_all(const struct catalog *catalog, const char *key)
{
    return permissions_deny_all(&catalog->scan.planner.permissions, key) ||
           permissions_deny_all(&catalog->more, key);
}

bool catalog_sources_on(const struct catalog *catalog)
{
    return catalog->sources_on;
}

static const json_t *index_of(const struct catalog *catalog, struct span name)
{
    return name.size ? json_object_getn(catalog->scan.names, name.data, name.size) : NULL;
}

bool catalog_has_name(const struct catalog *catalog, struct span name)
{
    return index_of(catalog, name) != NULL;
}

const struct source *catalog_find(const struct catalog *catalog, struct span name)
{
    const json_t *index = index_of(catalog, name);
    return index ? catalog->scan.sources[json_integer_value(index)] : NULL;
}

const struct source *catalog_next(const struct catalog *catalog, enum source_kind kind,
                                  size_t *cursor)
{
    const struct view *view = &catalog->kinds[kind];
    return *cursor < view->count ? view->sources[(*cursor)++] : NULL;
}

const struct source *catalog_at(const struct catalog *catalog, size_t index)
{
    return index < catalog->all.count ? catalog->all.sources[index] : NULL;
}

const struct source *catalog_denied_at(const struct catalog *catalog, size_t index)
{
    return index < catalog->denied_count ? catalog->denied[index] : NULL;
}

size_t catalog_count(const struct catalog *catalog, enum source_kind kind)
{
    return catalog->kinds[kind].count;
}

const json_t *catalog_diagnostics(const struct catalog *catalog)
{
    return catalog->scan.diagnostics;
}
