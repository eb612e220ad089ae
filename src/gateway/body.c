#include "src/gateway/body.h"

#include <ctype.h>
#include <string.h>

/* The place of the quote that ends the string that opens at `opening`, or else body.size. */
static size_t closing_quote(struct span body, size_t opening)
{
    const char *end = body.data + body.size;
    for (const char *at = body.data + opening + 1; (at = memchr(at, '"', (size_t)(end - at)));
         at++) {
        const char *escapes = at;
        while (escapes[-1] == '\\')
            escapes--;
        if ((at - escapes) % 2 == 0)
            return (size_t)(at - body.data);
    }
    return body.size;
}

size_t body_count_values(struct span body)
{
    /* Every value but the outermost is the first in its brackets, or follows a comma. */
    size_t count = 1;
    bool just_opened = false;
    for (size_t i = 0; i < body.size; i++) {
        char c = body.data[i];
        if (isspace((unsigned char)c))
            continue;
        count += c == ',' || (just_opened && c != ']' && c != '}');
        just_opened = c == '[' || c == '{';
        if (c == '"')
            i = closing_quote(body, i);
    }
    return count;
}
