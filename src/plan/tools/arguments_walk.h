/* What the parts of arguments_check share. */
#ifndef PLAN_TOOLS_ARGUMENTS_WALK_H
#define PLAN_TOOLS_ARGUMENTS_WALK_H

#include "src/plan/tools/arguments.h"

/* In order, so that "and" is the lesser of two and "or" the greater. */
enum fit {
    FIT_NO,
    FIT_UNSURE,
    FIT_YES,
};

struct walk {
    const json_t *root;
    int64_t work_left; /* negative once a limit is passed; verdicts then mean nothing */
    int depth;
    int trials; /* how many enclosing subschemas may fail without that being a flaw */
    struct error *error;
};

/* A value among the arguments. It borrows its parent, so a path costs nothing until a flaw. */
struct place {
    const json_t *value;
    const struct place *parent;
    const char *key; /* NULL for an item of a list */
    size_t index;
};

/* Each returns false once the work is used up. */
bool walk_spend(struct walk *walk, size_t units);
bool walk_spend_on_text(struct walk *walk, struct span text);

/* Notes that the value "RULE WANTED", unless this is a trial, and returns FIT_NO. */
enum fit walk_refuse(struct walk *walk, const struct place *at, const char *rule,
                     const json_t *wanted);

enum fit walk_search(struct walk *walk, struct span pattern, struct span text);

/* The keywords that hold no subschema. */
enum fit walk_plain_keywords(struct walk *walk, const json_t *schema, const struct place *at);

/* Whether an object has each member that the list `names` holds. */
enum fit walk_required(struct walk *walk, const json_t *names, const struct place *at);

#endif
