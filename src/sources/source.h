/* One entry of the catalog: something that the planner knows by name and loads when it needs it. */
#ifndef SOURCES_SOURCE_H
#define SOURCES_SOURCE_H

#include <stddef.h>

enum source_kind {
    SOURCE_PLAYBOOK, /* Bindu's Markdown recipe: recipes/X.md or recipes/X/RECIPE.md */
};

/* All text is valid UTF-8 with no NUL. */
struct source {
    enum source_kind kind;
    char *name;
    char *description; /* on one line */
    char *body;
    char *path; /* from the working directory, so that no prompt shows where the server lives */
    char **tags;
    size_t tag_count;
    char **files; /* the rest of its bundle, sorted, from the folder that holds `path` */
    size_t file_count;
};

void source_free(struct source *source);

#endif
