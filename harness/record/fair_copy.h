/*
 * A recording's traffic without its secrets, kept from one save to the next. An exchange is cleaned
 * and hashed once. It is cleaned again if it has grown, or if a secret has been learnt since.
 */
#ifndef RECORD_FAIR_COPY_H
#define RECORD_FAIR_COPY_H

#include "harness/traffic/redact.h"

/* `struct fair_copy copy = {0}` is empty. */
struct fair_copy {
    struct fixture traffic;
    size_t *raw_sizes; /* of each reply, as it came */
    size_t revision;   /* what the redactor knew when it last went through all of the traffic */
};

void fair_copy_release(struct fair_copy *copy);

/* Makes it a copy of `raw`, whose exchanges have rising `arrival`s, and replies that only grow. */
void fair_copy_update(struct fair_copy *copy, struct redactor *redactor, const struct fixture *raw);

#endif
