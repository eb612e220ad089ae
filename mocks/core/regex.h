/* Regular expressions over UTF-8, in PCRE2's syntax. */
#ifndef MOCKS_CORE_REGEX_H
#define MOCKS_CORE_REGEX_H

#include "src/base/buf.h"
#include "src/base/error.h"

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
