#include "src/base/spelling.h"

#include <ctype.h>
#include <string.h>

enum {
    MAX_WORD_BYTES = 64
};

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Edits from `a` to `b`, ignoring case; swapping two neighbours counts as one. */
static size_t edit_distance(const char *a, size_t a_size, const char *b, size_t b_size)
{
    unsigned char cost[MAX_WORD_BYTES + 1][MAX_WORD_BYTES + 1] = {{0}};
    for (size_t i = 0; i <= a_size; i++) {
        for (size_t j = 0; j <= b_size; j++) {
            size_t best = i + j;
            if (i && j) {
                size_t change =
                    tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
                best = smaller(cost[i - 1][j - 1] + change,
                               smaller(cost[i - 1][j], cost[i][j - 1]) + 1);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = smaller(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = (unsigned char)best;
        }
    }
    return cost[a_size][b_size];
}

void spelling_consider(struct spelling *spelling, const char *word)
{
    size_t typed_size = strlen(spelling->typed);
    size_t word_size = strlen(word);
    size_t allowed = (typed_size + 2) / 3;
    if (typed_size > MAX_WORD_BYTES || word_size > MAX_WORD_BYTES)
        return;
    if (typed_size > word_size + allowed || word_size > typed_size + allowed) /* only for speed */
        return;
    size_t distance = edit_distance(spelling->typed, typed_size, word, word_size);
    if (distance <= allowed && (!spelling->best || distance < spelling->distance)) {
        spelling->best = word;
        spelling->distance = distance;
    }
}
