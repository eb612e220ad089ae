/* Judges a JSON value by a matcher, as docs/reference/scenarios.md describes them. */
#ifndef MATCH_MATCH_H
#define MATCH_MATCH_H

#include "src/base/shape.h"

/* Why a value did not fit. It borrows from the matcher, and owns the rest. */
struct mismatch {
    const struct yamlx *node; /* the expectation that was not met */
    char *reason;             /* a few words to stand beside it: "not found" */
    char *path;               /* from the subject down to the value: "", ".state" or "[2].text" */
    json_t *actual;           /* the value there; NULL if there is none */
    struct span sought;       /* the text that was wanted or forbidden, if it was about text */
    bool forbidden;           /* `sought` was there, and must not be */
};

void mismatch_release(struct mismatch *mismatch);

/*
 * Whether `value` fits `matcher`, which has passed match_shape. A NULL value is a missing field.
 * If it does not fit and `mismatch` is not NULL, that is filled, and must be released.
 */
bool match(const struct yamlx *matcher, const json_t *value, struct mismatch *mismatch);

/*
 * For a caller to whom a misfit is good news: whether some part of `matcher` could not be judged,
 * as when a regular expression gives up. `doubt` is then filled, and must be released.
 */
bool match_is_in_doubt(const struct yamlx *matcher, const json_t *value, struct mismatch *doubt);

/*
 * Like match, for a body. At the top, `contains`, `lacks` and `matches` look at `raw`, and so does
 * a matcher that is plain text. `value` is the body parsed, or NULL if it is not JSON.
 */
bool match_body(const struct yamlx *matcher, const json_t *value, struct span raw,
                struct mismatch *mismatch);

/*
 * A new string: the path, such as ".result.parts[0].text", of the first string inside `value` that
 * holds `text`. NULL if there is none.
 */
char *match_locate(const json_t *value, struct span text);

/* Any matcher. Refuses a word with the wrong kind of operand, and a matcher that cannot fail. */
extern const struct shape match_shape;

/* The same for a subject of a known type. These also refuse what can never fit that type. */
extern const struct shape match_text_shape;
extern const struct shape match_count_shape;
extern const struct shape match_list_shape;
extern const struct shape match_map_shape;

/* Whether `key` is one of the matcher words. */
bool match_is_word(struct span key);

#endif
