/* Tables of the members that an object has, for formats that are not A2A's: Bindu's and x402's. */
#ifndef CHECK_MEMBER_H
#define CHECK_MEMBER_H

#include "harness/check/wire.h"

enum member_type {
    MEMBER_STRING,
    MEMBER_NUMBER,
    MEMBER_BOOLEAN,
    MEMBER_OBJECT,
    MEMBER_ARRAY,
};

struct member {
    const char *path; /* dotted, and found as by view_get */
    enum member_type type;
    bool optional;
    const char *word; /* the one string that it may be; NULL for any */
};

/* Fails the check `id` at the first member that is amiss, or passes it. The table ends with {0}. */
bool members_hold(struct probe *probe, const char *id, const struct exchange *exchange,
                  const json_t *object, const struct member *members);

#endif
