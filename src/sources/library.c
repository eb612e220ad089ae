#include "src/sources/library.h"

#include <string.h>
#include <strings.h>

#include "src/sources/scan.h"

/* Some of the permitted sources. */
struct source_list {
    const struct source **sources;
    size_t count;
};

struct library {
    size_t references;
    bool sources_on;
    struct permissions more; /* besides those of the planner's file */
    struct scan scan;        /* owns the sources, but a denied one leaves NULL there */
    struct source **denied;  /* and is owned here, where no lookup goes */
    size_t denied_count;
    struct source_list all;                      /* in the order found */
    struct source_list kinds[SOURCE_KIND_COUNT]; /* in order of name */
};

/* As a dictionary has it, which is Bindu's order for plain names: xml comes before Zfold. */
static int compare_sources(const void *a, const void *b)
{
    const char *first = (*(const struct source *const *)a)->name;
    const char *second = (*(const struct source *const *)b)->name;
    int order = strcasecmp(first, second);
    return order ? order : strcmp(second, first);
}

static void list_add(struct source_list *list, const struct source *source)
{
    list->sources = mem_grow(list->sources, list->count, sizeof(struct source *));
    list->sources[list->count++] = source;
}

static void keep_permitted(struct library *library)
{
    struct scan *scan = &library->scan;
    for (size_t i = 0; i < scan->count; i++) {
        struct source *source = scan->sources[i];
        if (library_allows(library, "recipe", source->name)) {
            list_add(&library->all, source);
            list_add(&library->kinds[source->kind], source);
        } else {
            library->denied =
                mem_grow(library->denied, library->denied_count, sizeof(struct source *));
            library->denied[library->denied_count++] = source;
            scan->sources[i] = NULL;
        }
    }
    for (struct source_list *list = library->kinds; list < library->kinds + SOURCE_KIND_COUNT;
         list++) {
        if (list->count)
            qsort(list->sources, list->count, sizeof(struct source *), compare_sources);
    }
}

static bool wants_sources(const struct scan *scan, const struct library_options *options)
{
    if (options->mode != LIBRARY_AUTO)
        return options->mode == LIBRARY_ON;
    /* Playbooks are found first, so the last source tells whether there is any other. */
    return options->has_live_catalogs ||
           (scan->count && scan->sources[scan->count - 1]->kind != SOURCE_PLAYBOOK);
}

struct library *library_load(const char *folder, const struct library_options *options,
                             struct error *error)
{
    struct library *library = mem_alloc(sizeof *library);
    library->references = 1;
    if (!scan_init(&library->scan, folder, options, error)) {
        library_unref(library);
        return NULL;
    }
    library->sources_on = wants_sources(&library->scan, options);
    if (options->permissions)
        library->more = permissions_copy(options->permissions);
    keep_permitted(library);
    return library;
}

struct library *library_ref(struct library *library)
{
    library->references++;
    return library;
}

void library_unref(struct library *library)
{
    if (!library || --library->references)
        return;
    scan_release(&library->scan);
    permissions_release(&library->more);
    for (size_t i = 0; i < library->denied_count; i++)
        source_free(library->denied[i]);
    free(library->denied);
    free(library->all.sources);
    for (size_t i = 0; i < SOURCE_KIND_COUNT; i++)
        free(library->kinds[i].sources);
    free(library);
}

const struct planner_file *library_planner(const struct library *library)
{
    return &library->scan.planner;
}

bool library_allows(const struct library *library, const char *key, const char *name)
{
    return permissions_allow(&library->scan.planner.permissions, key, name) &&
           permissions_allow(&library->more, key, name);
}

bool library_denies_all(const struct library *library, const char *key)
{
    return permissions_deny_all(&library->scan.planner.permissions, key) ||
           permissions_deny_all(&library->more, key);
}

bool library_sources_on(const struct library *library)
{
    return library->sources_on;
}

static const json_t *index_of(const struct library *library, struct span name)
{
    return name.size ? json_object_getn(library->scan.names, name.data, name.size) : NULL;
}

bool library_has_name(const struct library *library, struct span name)
{
    return index_of(library, name) != NULL;
}

const struct source *library_find(const struct library *library, struct span name)
{
    const json_t *index = index_of(library, name);
    return index ? library->scan.sources[json_integer_value(index)] : NULL;
}

const struct source *library_next(const struct library *library, enum source_kind kind,
                                  size_t *cursor)
{
    const struct source_list *list = &library->kinds[kind];
    return *cursor < list->count ? list->sources[(*cursor)++] : NULL;
}

const struct source *library_at(const struct library *library, size_t index)
{
    return index < library->all.count ? library->all.sources[index] : NULL;
}

const struct source *library_denied_at(const struct library *library, size_t index)
{
    return index < library->denied_count ? library->denied[index] : NULL;
}

size_t library_count(const struct library *library, enum source_kind kind)
{
    return library->kinds[kind].count;
}

const json_t *library_diagnostics(const struct library *library)
{
    return library->scan.diagnostics;
}
