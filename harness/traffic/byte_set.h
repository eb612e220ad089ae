/* Passes quickly over the bytes of a text that cannot start what is sought. */
#ifndef TRAFFIC_BYTE_SET_H
#define TRAFFIC_BYTE_SET_H

#include <limits.h>

#include "src/base/span.h"

struct byte_set {
    bool has[UCHAR_MAX + 1];
};

/* The offset of the first byte from `at` on that is in the set, or the size of the text. */
static inline size_t byte_set_find(const struct byte_set *set, struct span text, size_t at)
{
    const unsigned char *bytes = (const unsigned char *)text.data;
    const bool *has = set->has;
    while (at + 8 <= text.size && !has[bytes[at]] &&
           !(has[bytes[at + 1]] | has[bytes[at + 2]] | has[bytes[at + 3]] | has[bytes[at + 4]] |
             has[bytes[at + 5]] | has[bytes[at + 6]] | has[bytes[at + 7]]))
        at += 8;
    while (at < text.size && !has[bytes[at]])
        at++;
    return at;
}

#endif
