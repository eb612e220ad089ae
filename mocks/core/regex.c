#include "mocks/core/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

struct regex {
    pcre2_code *code;
    pcre2_match_data *match;
};

struct regex *regex_new(struct span pattern, struct error *error)
{
    int problem;
    PCRE2_SIZE offset;
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)pattern.data, pattern.size, PCRE2_UTF, &problem, &offset, NULL);
    if (!code) {
        PCRE2_UCHAR words[256];
        pcre2_get_error_message(problem, words, sizeof words);
        error_set(error, "bad regular expression: %s, at offset %zu", (char *)words, offset);
        return NULL;
    }
    struct regex *regex = mem_alloc(sizeof *regex);
    regex->code = code;
    regex->match = mem_check(pcre2_match_data_create(1, NULL));
    return regex;
}

void regex_free(struct regex *regex)
{
    if (!regex)
        return;
    pcre2_match_data_free(regex->match);
    pcre2_code_free(regex->code);
    free(regex);
}

enum regex_result regex_search(struct regex *regex, struct span text)
{
    int found =
        pcre2_match(regex->code, (PCRE2_SPTR)text.data, text.size, 0, 0, regex->match, NULL);
    if (found >= 0)
        return REGEX_FOUND;
    return found == PCRE2_ERROR_NOMATCH ? REGEX_NOT_FOUND : REGEX_GAVE_UP;
}

bool regex_find(struct regex *regex, struct span text, size_t from, struct span *found)
{
    if (pcre2_match(regex->code, (PCRE2_SPTR)text.data, text.size, from, PCRE2_NOTEMPTY,
                    regex->match, NULL) < 0)
        return false;
    const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(regex->match);
    *found = span_slice(text, ends[0], ends[1]);
    return true;
}
