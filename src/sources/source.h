/* One entry of the library: something that the planner knows by name and loads when it needs it. */
#ifndef SOURCES_SOURCE_H
#define SOURCES_SOURCE_H

#include "src/base/jsonx.h"

/* In the order in which a name is looked up. */
enum source_kind {
    SOURCE_SUBRECIPE, /* a goose recipe that another one lists */
    SOURCE_PLAYBOOK,  /* Bindu's Markdown recipe: recipes/X.md or recipes/X/RECIPE.md */
    SOURCE_RECIPE,    /* goose's, in YAML or JSON */
    SOURCE_SKILL,     /* X/SKILL.md */
    SOURCE_AGENT,     /* a Claude subagent */
    SOURCE_REMOTE,    /* an entry of a live catalog's skill index; it has no body yet */
    SOURCE_KIND_COUNT
};

struct goose_recipe;

/* How a source asks to be run when it is delegated to. Zero and NULL mean as the parent is. */
struct source_run {
    json_t *tools;            /* an array of names, which may be empty */
    json_t *disallowed_tools; /* likewise */
    char *model;
    json_t *temperature; /* a number */
    int64_t max_turns;
};

/* All text is valid UTF-8 with no NUL. */
struct source {
    enum source_kind kind;
    char *name;
    char *description; /* on one line */
    char *body;        /* of a goose recipe: instructions and prompt, as written */
    char *path;        /* from the working directory, so that no prompt shows where the server
                          lives; of a remote skill, its skill:// URL */
    char **tags;
    size_t tag_count;

    char *bundle; /* the folder that really holds the file, to open; NULL if it is no bundle */
    char **files; /* its inventory: the bundle's text files, sorted, from that folder */
    size_t file_count;
    char **recipe_files; /* of a playbook, what load_recipe lists: files of any type */
    size_t recipe_file_count;

    bool hidden_from_model; /* disable-model-invocation: true */
    bool hidden_from_user;  /* user-invocable: false */
    struct source_run run;
    struct goose_recipe *recipe; /* parameters, templates and subrecipes; NULL for other kinds */
};

void source_free(struct source *source);

/* As prompts and reports spell it: "skill". */
const char *source_kind_name(enum source_kind kind);

#endif
