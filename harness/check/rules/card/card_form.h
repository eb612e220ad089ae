/* The members of an agent card in A2A 1.0 and 0.3, as data, and what follows from them. */
#ifndef CHECK_RULES_CARD_CARD_FORM_H
#define CHECK_RULES_CARD_CARD_FORM_H

#include "harness/check/wire.h"

/*
 * Holds each object in `card` to its members. Verdicts go to the check of each kind of object, or
 * all to `only_id` if that is not NULL.
 */
void card_form_judge(struct probe *probe, const struct exchange *exchange, const json_t *card,
                     const char *only_id);

/* Whether card_form_judge found fault with the public card. */
bool card_form_is_broken(const struct probe *probe);

/* Ways to prepare a 1.0 card for signing. With none, it is as section 8.4.1 has it. */
enum signing {
    SIGNING_DROP_UNKNOWN = 1 << 0,  /* as a signer does that goes through the proto */
    SIGNING_DROP_EMPTY = 1 << 1,    /* "", [] and {} at any depth, unless they are required */
    SIGNING_DROP_REQUIRED = 1 << 2, /* those too */
    SIGNING_KEEP_DEFAULTS = 1 << 3,
};

/* A new card with no `signatures`, prepared in a set of those ways. */
json_t *card_form_for_signing(const json_t *card, unsigned ways);

#endif
