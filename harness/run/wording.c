#include "harness/run/wording.h"

#include <ctype.h>

#include "mocks/core/regex.h"
#include "src/base/jsonx.h"

#define ID_BYTES 8 /* a word as long as this that has a digit is an id or a time */

/* "No errors", `"failed": false` and `"error": null` name none. */
#define FAILURE                                                                                    \
    "(?i)(?<!\\bno |\\bnot |n't |\\bwithout |\\b0 )"                                               \
    "(?:(?:error|exception)(?!s?\\W{1,4}(?:null|none)\\b|s?\"?[:=] ?(?:\"\"|''|\\[]|\\{}))"        \
    "|fail|cancel|reject|refus|denied|invalid|incomplete|unfinished|unavailable|timed? ?out"       \
    "|unable to|could ?n[o']t"                                                                     \
    "|(?:input|auth|payment)[-_]required|\\b(?:HTTP|status)\\W+[345]\\d\\d\\b)"                    \
    "(?!\\w*\"?[:=] ?(?:false|0)\\b)"
#define SUCCESS "(?i)(?<!\\bnot |n't |\\bbe )(?<![a-z])(?:completed|success|succeeded)"
#define TROUBLE "(?i)cannot|n't\\b|\\bnot?\\b|required"

static bool is_in_word(char byte)
{
    return isalnum((unsigned char)byte) || byte == '-' || byte & 0x80;
}

static bool next_word(struct span text, size_t *at, struct span *word)
{
    while (*at < text.size) {
        size_t start = *at;
        bool has_digit = false;
        for (; *at < text.size && is_in_word(text.data[*at]); ++*at)
            has_digit |= isdigit((unsigned char)text.data[*at]) != 0;
        *word = span_slice(text, start, *at);
        if (!word->size)
            *at += span_starts_with(span_from(text, start), "\\n") ? 2 : 1;
        else if (!has_digit || word->size < ID_BYTES)
            return true;
    }
    return false;
}

/* Finds the next phrase from *at on, and moves *at past it. With no pattern, it finds words. */
static bool next_phrase(struct regex *pattern, struct span text, size_t *at, struct span *phrase)
{
    if (!pattern)
        return next_word(text, at, phrase);
    if (!text.size || !regex_find(pattern, text, *at, phrase))
        return false;
    *at = (size_t)(phrase->data - text.data) + phrase->size;
    return true;
}

/* Whether `text` has a match of the pattern, or with none a word, that `known` lacks. */
static bool adds(const char *source, struct span text, struct span known)
{
    struct error never;
    struct regex *pattern = source ? mem_check(regex_new(span_of(source), &never)) : NULL;
    json_t *seen = mem_check(json_object());
    struct span phrase;
    bool does = false;
    for (size_t at = 0; next_phrase(pattern, known, &at, &phrase);)
        json_object_setn_new_nocheck(seen, phrase.data, phrase.size, json_true());
    for (size_t at = 0; !does && next_phrase(pattern, text, &at, &phrase);)
        does = !json_object_getn(seen, phrase.data, phrase.size);
    json_decref(seen);
    regex_free(pattern);
    return does;
}

enum wording wording_of(struct span result, struct span usual, struct span agents)
{
    struct buf both = {0};
    buf_add(&both, usual);
    buf_add_char(&both, '\n');
    buf_add(&both, agents);
    struct span known = buf_span(&both);
    enum wording wording = WORDING_PLAIN;
    if (adds(FAILURE, result, known) && !adds(SUCCESS, result, known))
        wording = WORDING_FAILURE;
    else if (adds(NULL, result, known) || adds(FAILURE, result, usual) ||
             adds(TROUBLE, result, usual))
        wording = WORDING_UNCLEAR;
    buf_release(&both);
    return wording;
}
