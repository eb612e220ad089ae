#include "src/sources/markup.h"

#include <string.h>
#include <strings.h>

static void add_escaped(struct buf *out, const char *text, bool in_quotes)
{
    for (; *text; text++) {
        if (*text == '&')
            buf_add_text(out, "&amp;");
        else if (*text == '<')
            buf_add_text(out, "&lt;");
        else if (*text == '>')
            buf_add_text(out, "&gt;");
        else if (*text == '"' && in_quotes)
            buf_add_text(out, "&quot;");
        else
            buf_add_char(out, *text);
    }
}

void markup_add_text(struct buf *out, const char *text)
{
    add_escaped(out, text, false);
}

void markup_add_attribute(struct buf *out, const char *text)
{
    add_escaped(out, text, true);
}

static bool starts_tag(const char *text, const char *reserved)
{
    if (*text != '<')
        return false;
    const char *name = text + 1 + strspn(text + 1, "/ \t\r\n");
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
