#include "harness/laws/marks.h"

#include <ctype.h>

struct span mark_first(struct span text)
{
    for (size_t at; (at = span_find(text, span_of("~"))) != SPAN_NOT_FOUND;) {
        text = span_from(text, at);
        size_t end = 1;
        while (end < text.size && isalnum((unsigned char)text.data[end]))
            end++;
        if (end < text.size && text.data[end] == '~' && isdigit((unsigned char)text.data[end - 1]))
            return span_slice(text, 0, end + 1);
        text = span_from(text, end);
    }
    return span_of(NULL);
}

json_int_t marks_count(const json_t *tally, struct span mark)
{
    return mark.size ? json_integer_value(json_object_getn(tally, mark.data, mark.size)) : 0;
}

void marks_add(json_t *tally, struct span text)
{
    for (struct span mark; (mark = mark_first(text)).size;) {
        json_object_setn_new(tally, mark.data, mark.size,
                             json_integer(marks_count(tally, mark) + 1));
        text = span_from(text, (size_t)(mark.data - text.data) + mark.size);
    }
}

json_t *marks_tally(struct span text)
{
    json_t *tally = json_object();
    marks_add(tally, text);
    return tally;
}

static void add_without_entities(struct buf *out, struct span text)
{
    static const struct {
        const char *name, *plain;
    } entities[] = {{"amp;", "&"},  {"lt;", "<"},   {"gt;", ">"},  {"quot;", "\""},
                    {"#34;", "\""}, {"apos;", "'"}, {"#39;", "'"}, {"#x27;", "'"}};
    for (size_t at; (at = span_find(text, span_of("&"))) != SPAN_NOT_FOUND;) {
        buf_add(out, span_slice(text, 0, at));
        text = span_from(text, at + 1);
        size_t i = 0;
        while (i < COUNT_OF(entities) && !span_skip(&text, entities[i].name))
            i++;
        buf_add_text(out, i < COUNT_OF(entities) ? entities[i].plain : "&");
    }
    buf_add(out, text);
}

bool marks_is_quoted(struct span whole, struct span text)
{
    /* Only for speed: escaping leaves a mark alone. */
    struct span mark = mark_first(text);
    if (mark.size && span_find(whole, mark) == SPAN_NOT_FOUND)
        return false;
    if (span_find(whole, text) != SPAN_NOT_FOUND)
        return true;
    struct buf json = {0}, plain = {0};
    jsonx_write_string(&json, text);
    add_without_entities(&plain, whole);
    bool found =
        span_find(whole, span_slice(buf_span(&json), 1, json.size - 1)) != SPAN_NOT_FOUND ||
        span_find(buf_span(&plain), text) != SPAN_NOT_FOUND;
    buf_release(&json);
    buf_release(&plain);
    return found;
}
