#include "src/sources/shelf.h"

#include "src/sources/goose_recipe.h"

struct shelf_active {
    const struct source *source;
    json_t *values; /* may be NULL */
};

/* A subrecipe, and the active recipe that lists it. Both are NULL if there is none. */
struct place {
    const struct goose_subrecipe *subrecipe;
    const struct shelf_active *parent;
};

void shelf_init(struct shelf *shelf, const struct library *library,
                const struct source *const *remote, size_t remote_count)
{
    *shelf = (struct shelf){.library = library, .remote = remote, .remote_count = remote_count};
}

void shelf_release(struct shelf *shelf)
{
    for (size_t i = 0; i < shelf->active_count; i++)
        json_decref(shelf->active[i].values);
    free(shelf->active);
    shelf->active = NULL;
    shelf->active_count = 0;
}

static struct shelf_active *find_active(const struct shelf *shelf, const struct source *source)
{
    for (size_t i = 0; i < shelf->active_count; i++) {
        if (shelf->active[i].source == source)
            return &shelf->active[i];
    }
    return NULL;
}

void shelf_activate(struct shelf *shelf, const struct source *source, const json_t *values)
{
    struct shelf_active *active = find_active(shelf, source);
    if (!active) {
        shelf->active = mem_grow(shelf->active, shelf->active_count, sizeof *shelf->active);
        active = &shelf->active[shelf->active_count++];
        active->source = source;
    }
    json_t *earlier = active->values;
    active->values = values ? jsonx_share(values) : NULL;
    json_decref(earlier);
}

/* Counts through the subrecipes of all the active recipes, permitted or not. */
static struct place subrecipe_at(const struct shelf *shelf, size_t index)
{
    for (size_t i = 0; i < shelf->active_count; i++) {
        const struct goose_recipe *recipe = shelf->active[i].source->recipe;
        size_t count = recipe ? recipe->subrecipe_count : 0;
        if (index < count)
            return (struct place){&recipe->subrecipes[index], &shelf->active[i]};
        index -= count;
    }
    return (struct place){0};
}

static struct place subrecipe_named(const struct shelf *shelf, struct span name)
{
    for (size_t i = 0;; i++) {
        struct place place = subrecipe_at(shelf, i);
        if (!place.subrecipe || span_is(name, place.subrecipe->source->name))
            return place;
    }
}

json_t *shelf_fixed_values(const struct shelf *shelf, const struct source *source,
                           struct error *error)
{
    struct place place = subrecipe_named(shelf, span_of(source->name));
    if (!place.subrecipe || place.subrecipe->source != source)
        return mem_check(json_object());
    return goose_subrecipe_values(place.subrecipe, place.parent->values, error);
}

static bool permits(const struct shelf *shelf, const char *name)
{
    return library_allows(shelf->library, "recipe", name);
}

/* The permitted source that has the name. `remote` holds the remote skills that might. */
static const struct source *resolve(const struct shelf *shelf, struct span name,
                                    const struct source *const *remote, size_t remote_count)
{
    const struct goose_subrecipe *subrecipe = subrecipe_named(shelf, name).subrecipe;
    if (subrecipe) {
        bool permitted = permits(shelf, subrecipe->source->name) && permits(shelf, subrecipe->stem);
        return permitted ? subrecipe->source : NULL;
    }
    if (library_has_name(shelf->library, name))
        return library_find(shelf->library, name);
    for (size_t i = 0; i < remote_count; i++) {
        if (span_is(name, remote[i]->name))
            return permits(shelf, remote[i]->name) ? remote[i] : NULL;
    }
    return NULL;
}

static bool is_open_to(const struct shelf *shelf, const struct source *source, enum shelf_use use)
{
    switch (use) {
    case SHELF_MODEL:
        return !source->hidden_from_model;
    case SHELF_USER:
        return !source->hidden_from_user;
    case SHELF_FILES:
        return !source->hidden_from_model || find_active(shelf, source);
    }
    return false;
}

const struct source *shelf_find(const struct shelf *shelf, struct span name, enum shelf_use use)
{
    const struct source *source = resolve(shelf, name, shelf->remote, shelf->remote_count);
    return source && is_open_to(shelf, source, use) ? source : NULL;
}

bool shelf_shows(const struct shelf *shelf, const struct source *source)
{
    /* A remote skill is its own only candidate, which keeps a walk over all of them linear. */
    size_t candidates = source->kind == SOURCE_REMOTE ? 1 : 0;
    return resolve(shelf, span_of(source->name), &source, candidates) == source &&
           is_open_to(shelf, source, SHELF_MODEL);
}

static const struct source *next_of_kind(const struct shelf *shelf, enum source_kind kind,
                                         size_t *cursor)
{
    if (kind == SOURCE_REMOTE)
        return *cursor < shelf->remote_count ? shelf->remote[(*cursor)++] : NULL;
    if (kind != SOURCE_SUBRECIPE)
        return library_next(shelf->library, kind, cursor);
    const struct goose_subrecipe *subrecipe = subrecipe_at(shelf, (*cursor)++).subrecipe;
    return subrecipe ? subrecipe->source : NULL;
}

const struct source *shelf_next(const struct shelf *shelf, enum source_kind kind, size_t *cursor)
{
    for (;;) {
        const struct source *source = next_of_kind(shelf, kind, cursor);
        if (!source || shelf_shows(shelf, source))
            return source;
    }
}
