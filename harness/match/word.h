/* What judging a value and validating a matcher share: the words. */
#ifndef MATCH_WORD_H
#define MATCH_WORD_H

#include "src/base/yamlx.h"

enum word {
    WORD_CONTAINS,
    WORD_LACKS,
    WORD_MATCHES,
    WORD_COUNT,
    WORD_ABSENT,
    WORD_EQUALS,
    WORD_INCLUDES,
    WORD_EACH,
    WORD_ANY_OF,
    WORD_AT_LEAST,
    WORD_AT_MOST,
    WORD_NONE, /* an ordinary key */
};

extern const char *const word_names[WORD_NONE];

enum word word_of(struct span key);

#endif
