/*
 * What one run, the planner's or a child's, can reach by name: the subrecipes of the recipes that
 * are active in it, then the library, then the skills of a live catalog.
 *
 * Every listing, count, suggestion, load, slash name and delegation asks here. A name that is
 * denied, or hidden from whoever asks, is an unknown one, and does not uncover what it shadows.
 * A shelf costs nothing to set up, and does no I/O.
 */
#ifndef SOURCES_SHELF_H
#define SOURCES_SHELF_H

#include "src/sources/library.h"

/* Who wants a source, and for what. */
enum shelf_use {
    SHELF_MODEL, /* to list, load or delegate to; not if hidden_from_model */
    SHELF_USER,  /* by a slash name; not if hidden_from_user */
    SHELF_FILES, /* the model, for a bundle's file: as SHELF_MODEL, or else once it is active */
};

struct shelf_active;

/* The library and the remote skills, whose names are unique, must outlive the shelf. */
struct shelf {
    const struct library *library;
    const struct source *const *remote;
    size_t remote_count;
    struct shelf_active *active; /* in the order of activation, each once */
    size_t active_count;
};

/* `remote` may be NULL. A child starts from its parent's three arguments, with nothing active. */
void shelf_init(struct shelf *shelf, const struct library *library,
                const struct source *const *remote, size_t remote_count);
void shelf_release(struct shelf *shelf);

/*
 * Notes that a source was loaded, invoked or delegated to, which brings in its subrecipes. `values`
 * are a recipe's bound parameters, or NULL. The shelf keeps a reference to the latest.
 */
void shelf_activate(struct shelf *shelf, const struct source *source, const json_t *values);

/*
 * A new object of the values that a source's active parent fixes, for goose_recipe_bind; empty if
 * it is no subrecipe. NULL, with an error fit for the model, if the parent lacks one of them.
 */
json_t *shelf_fixed_values(const struct shelf *shelf, const struct source *source,
                           struct error *error);

/* The source with exactly this name, or NULL. */
const struct source *shelf_find(const struct shelf *shelf, struct span name, enum shelf_use use);

/* Whether the model, asking for this source's name, gets this source. */
bool shelf_shows(const struct shelf *shelf, const struct source *source);

/*
 * The next source of a kind that the shelf shows, or NULL. Start with *cursor at 0. The library's
 * kinds come in order of name, the others as they were listed.
 */
const struct source *shelf_next(const struct shelf *shelf, enum source_kind kind, size_t *cursor);

#endif
