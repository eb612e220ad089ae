/* Within the matcher: the value being judged, and how a mismatch with it is recorded. */
#ifndef MATCH_SUBJECT_H
#define MATCH_SUBJECT_H

#include "harness/match/match.h"

/* The chain of parents gives its path, spelt out only on a mismatch. */
struct subject {
    const json_t *value;
    const json_t *raw; /* a body's text, which stands for the value wherever text is wanted */
    const struct subject *parent;
    const char *key; /* in the parent; NULL for an item of a list */
    size_t index;
    struct mismatch *mismatch; /* NULL if nobody will ask why */
    struct mismatch *doubt;    /* takes the first part that cannot be judged; may be NULL */
};

struct subject subject_member(const struct subject *map, struct span key);
struct subject subject_item(const struct subject *list, size_t index);

/* These record that the subject does not fit `node`, and return false. */
bool subject_fail(const struct yamlx *node, const struct subject *subject, const char *format, ...)
    PRINTF_LIKE(3, 4);
bool subject_fail_about_text(const struct yamlx *node, const struct subject *subject,
                             const char *reason, bool forbidden);
bool subject_cannot_judge(const struct yamlx *node, const struct subject *subject,
                          const char *reason);

/* Fails unless the value is there and of this type. Numbers are one type, and so are booleans. */
bool subject_has_type(json_type type, const struct yamlx *node, const struct subject *subject);

#endif
