/* The members of JSON objects as tables, and the one walk that holds an object to its table. */
#ifndef CHECK_MEMBER_H
#define CHECK_MEMBER_H

#include "harness/check/wire.h"

/* The traits of a member: one type, and any of the rest. */
enum {
    ANY,
    TEXT,
    WORD, /* one of `words` */
    BASE64,
    TIMESTAMP,
    FLAG,
    NUMBER,
    OBJECT,
    TYPE_BITS = 7,
    LIST = 1 << 3, /* of that type */
    MAP = 1 << 4,
    FILLED = 1 << 5,   /* where it is needed, a text is not empty; nor, in 1.0, is a list */
    EXPLICIT = 1 << 6, /* the proto's `optional`: a default value that is set stays when signing */
    CHOICE = 1 << 7,   /* in a card of 1.0, exactly one such member is present */
};
#define NEEDED_IN(spellings) ((spellings) << 8)
#define NEEDED NEEDED_IN(IN_ALL)
#define NOT_IN(spellings) ((spellings) << 12)
#define ONLY_IN(spellings) NOT_IN(IN_ALL & ~(spellings))

/* A table ends with {0}. A member that no row names is ignored. */
struct member {
    const char *name; /* may be a dotted path */
    unsigned traits;
    const struct member *members; /* of an object; NULL if it is free */
    const char *check;            /* that judges this one; NULL for the enclosing object's */
    const char *inner_check;      /* likewise for what lies inside it */
    const char *words;            /* with spaces between */
};

struct member_walk {
    struct probe *probe;
    const struct exchange *exchange;
    enum a2a_spelling spelling;
    bool is_exact;          /* a name in snake_case does not count */
    bool null_is_a_value;   /* else a member that is null is absent */
    const char *case_check; /* that fails a name in snake_case; may be NULL */
    const char *only_check; /* takes every verdict; may be NULL */

    /* Optional: judges what spans an object's members, and says whether to go on to them. */
    bool (*enter)(const struct member_walk *walk, const json_t *object,
                  const struct member *members, const char *id);
};

/* Returns whether all held. What is missing fails `id`, and what has the wrong type `type_id`. */
bool member_walk(const struct member_walk *walk, const json_t *object, const struct member *members,
                 const char *id, const char *type_id);

/* The same for a format that is not A2A's, where a null is a value of the wrong type. */
bool members_hold(struct probe *probe, const char *id, const struct exchange *exchange,
                  const json_t *object, const struct member *members);

bool member_is_among(struct span text, const char *words);

#endif
