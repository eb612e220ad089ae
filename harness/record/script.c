#include "harness/record/script.h"

#include <ctype.h>

#include "src/base/utf8.h"

/* A list or a map stands on one line if it is short, and lies within an agent or a step. */
#define MAX_FLOW_BYTES 88
#define MIN_FLOW_INDENT 4

/* Whether YAML would refuse the character, or read it as a line's end. */
static bool needs_escape(uint32_t c)
{
    return c < 0x20 || (c >= 0x7F && c < 0xA0) || c == 0x2028 || c == 0x2029 || c == 0xFEFF ||
           c == 0xFFFE || c == 0xFFFF;
}

static bool add_reference(struct buf *out, struct span *text, const json_t *references)
{
    const char *from;
    json_t *to;
    json_object_foreach ((json_t *)references, from, to) {
        if (span_skip(text, from)) {
            buf_add(out, jsonx_span(to));
            return true;
        }
    }
    if (!span_skip(text, "${"))
        return false;
    buf_add_text(out, "$${");
    return true;
}

static void add_quoted(struct buf *out, struct span text, const json_t *references)
{
    buf_add_char(out, '"');
    while (text.size > 0) {
        if (references && add_reference(out, &text, references))
            continue;
        uint32_t c = utf8_next(&text);
        if (c == '"' || c == '\\')
            buf_printf(out, "\\%c", (int)c);
        else if (c == '\n' || c == '\r' || c == '\t')
            buf_add_text(out, c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t");
        else if (needs_escape(c))
            buf_printf(out, "\\u%04x", (unsigned)c);
        else
            utf8_add(out, c);
    }
    buf_add_char(out, '"');
}

static void add_key(struct buf *out, struct span key)
{
    bool is_plain = key.size > 0 && isalpha((unsigned char)key.data[0]);
    for (size_t i = 0; is_plain && i < key.size; i++)
        is_plain = isalnum((unsigned char)key.data[i]) || key.data[i] == '_' || key.data[i] == '-';
    if (is_plain)
        buf_add(out, key);
    else
        add_quoted(out, key, NULL);
    buf_add_char(out, ':');
}

static void add_block(struct buf *out, const json_t *value, int indent, bool follows_dash,
                      const json_t *references);

void script_write_value(struct buf *out, const json_t *value, const json_t *references)
{
    if (json_is_string(value)) {
        add_quoted(out, jsonx_span(value), references);
    } else if (json_is_array(value)) {
        buf_add_char(out, '[');
        for (size_t i = 0; i < json_array_size(value); i++) {
            buf_add_text(out, i ? ", " : "");
            script_write_value(out, json_array_get(value, i), references);
        }
        buf_add_char(out, ']');
    } else if (json_is_object(value)) {
        json_t *object = (json_t *)value;
        buf_add_char(out, '{');
        for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
            buf_add_text(out, at == json_object_iter(object) ? "" : ", ");
            add_key(out, (struct span){json_object_iter_key(at), json_object_iter_key_len(at)});
            buf_add_char(out, ' ');
            script_write_value(out, json_object_iter_value(at), references);
        }
        buf_add_char(out, '}');
    } else {
        jsonx_write(out, value);
    }
}

/* Appends what follows a key's colon, or a dash. */
static void add_value(struct buf *out, const json_t *value, int indent, bool follows_dash,
                      const json_t *references)
{
    struct buf line = {0};
    script_write_value(&line, value, references);
    bool has_members = json_object_size(value) || json_array_size(value);
    bool is_outline = indent < MIN_FLOW_INDENT && !json_is_string(json_array_get(value, 0));
    if (has_members && (is_outline || (size_t)indent + line.size > MAX_FLOW_BYTES)) {
        buf_add_char(out, follows_dash ? ' ' : '\n');
        add_block(out, value, indent + 2, follows_dash, references);
    } else {
        buf_printf(out, " %s\n", buf_text(&line));
    }
    buf_release(&line);
}

static void add_block(struct buf *out, const json_t *value, int indent, bool follows_dash,
                      const json_t *references)
{
    int next_indent = follows_dash ? 0 : indent;
    for (size_t i = 0; i < json_array_size(value); i++, next_indent = indent) {
        buf_printf(out, "%*s-", next_indent, "");
        add_value(out, json_array_get(value, i), indent, true, references);
    }
    json_t *object = (json_t *)value;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        buf_printf(out, "%*s", next_indent, "");
        add_key(out, (struct span){json_object_iter_key(at), json_object_iter_key_len(at)});
        add_value(out, json_object_iter_value(at), indent, false, references);
        next_indent = indent;
    }
}

void script_write(struct buf *out, const json_t *object, const json_t *references)
{
    add_block(out, object, 0, false, references);
}
