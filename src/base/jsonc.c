#include "src/base/jsonc.h"

#include <ctype.h>
#include <string.h>

/* The size of the comment that `text` starts with, or 0. An unclosed one takes all the rest. */
static size_t comment_size(struct span text)
{
    bool block = span_starts_with(text, "/*");
    if (!block && !span_starts_with(text, "//"))
        return 0;
    struct span closer = span_of(block ? "*/" : "\n");
    size_t at = span_find(span_from(text, 2), closer);
    return at == SPAN_NOT_FOUND ? text.size : 2 + at + closer.size;
}

/* Overwrites comments with spaces, so that the parser's line numbers stay true. */
static void blank_comments(struct buf *text)
{
    bool in_string = false;
    for (size_t i = 0; i < text->size; i++) {
        size_t end = i + (in_string ? 0 : comment_size(span_from(buf_span(text), i)));
        for (size_t j = i; j < end; j++) {
            if (text->data[j] != '\n')
                text->data[j] = ' ';
        }
        if (text->data[i] == '"')
            in_string = !in_string;
        else if (in_string && text->data[i] == '\\')
            i++;
    }
}

/* Likewise for a comma after the last member or item, which editors allow beside comments. */
static void blank_trailing_commas(struct buf *text)
{
    bool in_string = false;
    char previous = ',';
    for (char *at = text->data; at && *at; at++) {
        if (in_string && *at == '\\' && at[1]) {
            at++;
        } else if (*at == '"') {
            in_string = !in_string;
        } else if (!in_string && *at == ',' && !strchr("[{,", previous)) {
            char next = at[1 + strspn(at + 1, " \t\r\n")];
            if (next == ']' || next == '}')
                *at = ' ';
        }
        if (!isspace((unsigned char)*at))
            previous = *at;
    }
}

void jsonc_blank_extras(struct buf *text)
{
    blank_comments(text);
    blank_trailing_commas(text);
}
