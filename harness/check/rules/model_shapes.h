/* The objects of A2A as data, in every spelling. model.c walks them. */
#ifndef CHECK_RULES_MODEL_SHAPES_H
#define CHECK_RULES_MODEL_SHAPES_H

#include "harness/check/wire.h"

enum spelling_bit {
    IN_1_0 = 1 << 0,
    IN_0_3 = 1 << 1,       /* its JSON schema, which JSON-RPC follows */
    IN_0_3_PROTO = 1 << 2, /* its proto, which HTTP+JSON follows */
    IN_BINDU = 1 << 3,
};
#define IN_TAGGED (IN_0_3 | IN_BINDU) /* objects have a `kind` */
#define IN_PROTO (IN_1_0 | IN_0_3_PROTO)
#define IN_ALL (IN_TAGGED | IN_PROTO)

enum form {
    FORM_ANY,
    FORM_TEXT,
    FORM_ID, /* text that is not empty where it is required */
    FORM_FLAG,
    FORM_WORD, /* one of `words` */
    FORM_BASE64,
    FORM_TIMESTAMP,
    FORM_OBJECT,
    FORM_TEXTS,
    FORM_OBJECTS, /* in 1.0, not empty where it is required */
};

/* A member that is null counts as absent, and one that no row names is ignored. */
struct member {
    const char *name;
    enum form form;
    unsigned in;                 /* the spellings that have it */
    unsigned required;           /* and those that require it */
    const char *check;           /* that judges it; NULL for model.types */
    const struct member *object; /* the members of it, or of each item; NULL for any */
    const char *words;           /* with spaces between */
};

/* Each ends with an unnamed member. */
extern const struct member task_members[], status_members[], message_members[], part_members[],
    file_members[], status_update_members[], artifact_update_members[], task_page_members[],
    push_config_members[];

extern const struct check model_checks[];

#endif
