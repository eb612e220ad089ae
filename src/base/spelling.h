/*
 * Finds the word that a mistyped one was meant to be:
 *
 *     struct spelling spelling = {.typed = key};
 *     for (each known word)
 *         spelling_consider(&spelling, word);
 *     if (spelling.best) ...
 */
#ifndef BASE_SPELLING_H
#define BASE_SPELLING_H

#include <stddef.h>

struct spelling {
    const char *typed;
    const char *best; /* the nearest word so far, borrowed; NULL if none was near */
    size_t distance;
};

void spelling_consider(struct spelling *spelling, const char *word);

#endif
