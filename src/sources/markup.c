#include "src/sources/markup.h"

#include <string.h>
#include <strings.h>

#include "src/base/utf8.h"

static const char *entity_of(char c)
{
    switch (c) {
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '"':
        return "&quot;";
    default:
        return "&apos;";
    }
}

static void add_escaped(struct buf *out, const char *text, const char *special)
{
    for (; *text; text++) {
        if (strchr(special, *text))
            buf_add_text(out, entity_of(*text));
        else
            buf_add_char(out, *text);
    }
}

void markup_add_text(struct buf *out, const char *text)
{
    add_escaped(out, text, "&<>");
}

void markup_add_attribute(struct buf *out, const char *text)
{
    add_escaped(out, text, "&<>\"");
}

/* Each run of white space and control characters becomes one space. */
static void add_collapsed(struct buf *out, struct span text)
{
    bool in_gap = false;
    for (size_t i = 0; i < text.size; i++) {
        bool blank = (unsigned char)text.data[i] <= ' ';
        if (!blank && in_gap && out->size)
            buf_add_char(out, ' ');
        if (!blank)
            buf_add_char(out, text.data[i]);
        in_gap = blank;
    }
}

void markup_add_line(struct buf *out, struct span text, size_t max_length)
{
    struct buf line = {0};
    add_collapsed(&line, text);
    if (utf8_length(buf_span(&line)) <= max_length) {
        buf_add(out, buf_span(&line));
    } else {
        buf_add(out, span_trim(utf8_first(buf_span(&line), max_length - 1)));
        buf_add_text(out, "…");
    }
    buf_release(&line);
}

void markup_add_summary(struct buf *out, struct span text, size_t max_length)
{
    struct buf line = {0};
    markup_add_line(&line, text, max_length);
    add_escaped(out, buf_text(&line), "&<>\"'");
    buf_release(&line);
}

static bool starts_tag(const char *text, const char *reserved)
{
    if (*text != '<')
        return false;
    const char *name = text + 1 + strspn(text + 1, "/ \t\n\v\f\r");
    return !strncasecmp(name, reserved, strlen(reserved));
}

void markup_add_body(struct buf *out, const char *text, const char *reserved)
{
    for (; *text; text++) {
        if (starts_tag(text, reserved))
            buf_add_text(out, "&lt;");
        else
            buf_add_char(out, *text);
    }
}
