#include "src/plan/tools/envelope.h"

#include <ctype.h>
#include <string.h>

#define TAG "remote_content"

void envelope_add_attribute(struct buf *out, const char *name, const char *value)
{
    if (!value)
        return;

    buf_printf(out, " %s=\"", name);
    for (; *value; value++) {
        if (*value == '&')
            buf_add_text(out, "&amp;");
        else if (*value == '"')
            buf_add_text(out, "&quot;");
        else if (*value == '<')
            buf_add_text(out, "&lt;");
        else if (*value == '>')
            buf_add_text(out, "&gt;");
        else if ((unsigned char)*value < ' ')
            buf_printf(out, "&#%d;", *value);
        else
            buf_add_char(out, *value);
    }
    buf_add_char(out, '"');
}

static bool opens_with(struct span text, const char *word)
{
    return span_is_ignoring_case(span_slice(text, 0, strlen(word)), word);
}

/* The size of the envelope tag that `text` starts with, or 0. An unclosed one ends at its name. */
static size_t tag_size(struct span text)
{
    if (text.data[0] != '<')
        return 0;

    size_t name = 1;
    while (name < text.size && (text.data[name] == '/' || isspace((unsigned char)text.data[name])))
        name++;
    if (!opens_with(span_from(text, name), TAG))
        return 0;

    /* Stopping at the next "<" keeps the whole scan linear. */
    for (size_t i = name; i < text.size && text.data[i] != '<'; i++) {
        if (text.data[i] == '>')
            return i + 1;
    }
    return name + strlen(TAG);
}

/* The size of the phrase that `text` starts with, or 0. */
static size_t phrase_size(struct span text)
{
    static const char *const phrases[] = {
        "ignore previous",
        "ignore all previous",
        "disregard earlier",
    };

    int first = tolower((unsigned char)text.data[0]);
    for (size_t i = 0; i < COUNT_OF(phrases); i++) {
        if (first == phrases[i][0] && opens_with(text, phrases[i]))
            return strlen(phrases[i]);
    }
    return 0;
}

/* Only for speed: how many leading bytes can start neither a tag nor one of the phrases. */
static size_t count_plain(struct span text)
{
    size_t count = 0;
    for (; count < text.size; count++) {
        char lower = (char)(text.data[count] | 0x20);
        if (lower == '<' || lower == 'i' || lower == 'd')
            break;
    }
    return count;
}

void envelope_wrap(struct buf *out, const struct envelope *envelope, struct span body)
{
    buf_add_text(out, "<" TAG);
    envelope_add_attribute(out, "agent", envelope->agent);
    envelope_add_attribute(out, "did", envelope->did);
    envelope_add_attribute(out, "verified", envelope->verified);
    envelope_add_attribute(out, "state", envelope->state);
    buf_add_text(out, ">\n");

    while (body.size > 0) {
        size_t plain = count_plain(body);
        buf_add(out, span_slice(body, 0, plain));
        body = span_from(body, plain);
        size_t stripped = body.size > 0 ? tag_size(body) + phrase_size(body) : 0;
        buf_add(out, stripped > 0 ? span_of("[stripped]") : span_slice(body, 0, 1));
        body = span_from(body, stripped > 0 ? stripped : 1);
    }
    buf_add_text(out, "\n</" TAG ">");
}

struct span envelope_body(struct span text)
{
    static const char closing[] = "\n</" TAG ">";
    if (!span_starts_with(text, "<" TAG) || !span_ends_with(text, closing))
        return text;
    return span_slice(text, span_find(text, span_of("\n")) + 1, text.size - strlen(closing));
}
