/* What judging a value and validating a matcher share: the words, and regular expressions. */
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

enum regex_result {
    REGEX_FOUND,
    REGEX_NOT_FOUND,
    REGEX_GAVE_UP, /* at one of PCRE2's limits */
};

struct regex;

/* NULL, with PCRE2's words in *error, if the pattern is bad. */
struct regex *regex_new(struct span pattern, struct error *error);
void regex_free(struct regex *regex);
enum regex_result regex_search(struct regex *regex, struct span text);

/* The first match from offset `from` on that is not empty. False also if the search gives up. */
bool regex_find(struct regex *regex, struct span text, size_t from, struct span *found);

#endif
