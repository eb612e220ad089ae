#include "src/base/jsonx_count.h"

#include <ctype.h>
#include <string.h>

/* The place of the quote that ends the string that opens at `opening`, or else text.size. */
static size_t closing_quote(struct span text, size_t opening)
{
    const char *end = text.data + text.size;
    for (const char *at = text.data + opening + 1; (at = memchr(at, '"', (size_t)(end - at)));
         at++) {
        const char *escapes = at;
        while (escapes[-1] == '\\')
            escapes--;
        if ((at - escapes) % 2 == 0)
            return (size_t)(at - text.data);
    }
    return text.size;
}

size_t jsonx_count_values(struct span text)
{
    /* Every value but the outermost is the first in its brackets, or follows a comma. */
    size_t count = 1;
    bool just_opened = false;
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        if (isspace((unsigned char)c))
            continue;
        count += c == ',' || (just_opened && c != ']' && c != '}');
        just_opened = c == '[' || c == '{';
        if (c == '"')
            i = closing_quote(text, i);
    }
    return count;
}

bool jsonx_count_fits(struct span text, size_t max_values, struct error *error)
{
    return text.size < max_values || jsonx_count_values(text) <= max_values ||
           error_set(error, "more than the limit of %zu JSON values", max_values);
}
