/* The objects of A2A as data, in every spelling. model.c walks them. */
#ifndef CHECK_RULES_PROTOCOL_MODEL_SHAPES_H
#define CHECK_RULES_PROTOCOL_MODEL_SHAPES_H

#include "harness/check/wire.h"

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
