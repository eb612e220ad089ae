#include "harness/match/word.h"

const char *const word_names[WORD_NONE] = {
    [WORD_CONTAINS] = "contains", [WORD_LACKS] = "lacks",     [WORD_MATCHES] = "matches",
    [WORD_COUNT] = "count",       [WORD_ABSENT] = "absent",   [WORD_EQUALS] = "equals",
    [WORD_INCLUDES] = "includes", [WORD_EACH] = "each",       [WORD_ANY_OF] = "any_of",
    [WORD_AT_LEAST] = "at_least", [WORD_AT_MOST] = "at_most",
};

enum word word_of(struct span key)
{
    enum word word = 0;
    while (word < WORD_NONE && !span_is(key, word_names[word]))
        word++;
    return word;
}
