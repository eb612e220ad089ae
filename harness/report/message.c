#include "harness/report/message.h"

#include <string.h>

#include "harness/traffic/clues.h"
#include "src/base/jsonx.h"
#include "src/base/utf8.h"

char *message_new(const char *first_line, const struct headers *headers, struct span body)
{
    struct buf out = {0};
    buf_printf(&out, "%s\n", first_line);
    for (size_t i = 0; i < headers->count; i++) {
        const char *name = headers->fields[i].name;
        buf_printf(&out, "%s: %s\n", name,
                   clue_header_is_harmless(span_of(name)) ? headers->fields[i].value : "[hidden]");
    }
    buf_add_char(&out, '\n');
    struct span kept = utf8_clip(body, MESSAGE_MAX_BODY_BYTES);
    struct span rest = kept;
    for (size_t nul; (nul = span_find(rest, (struct span){"", 1})) != SPAN_NOT_FOUND;) {
        buf_add(&out, span_slice(rest, 0, nul));
        buf_add_text(&out, "\\x00");
        rest = span_from(rest, nul + 1);
    }
    buf_add(&out, rest);
    if (kept.size < body.size)
        buf_printf(&out, "\n[cut after %zu bytes]", kept.size);
    return buf_take(&out);
}

char *message_request(const char *method, const char *target, const struct headers *headers,
                      struct span body)
{
    char *line = buf_format("%s %s", method, target);
    char *message = message_new(line, headers, body);
    free(line);
    return message;
}

char *message_reply(int status, const struct headers *headers, struct span body)
{
    char *line = buf_format("HTTP %d", status);
    char *message = status ? message_new(line, headers, body) : NULL;
    free(line);
    return message;
}

/* Puts a value of another type at `path`, so that its first and last characters both change. */
static bool replace_field(json_t *root, const char *path)
{
    const json_t *field = jsonx_get(root, path);
    if (!field || field == root)
        return false;
    const char *dot = strrchr(path, '.');
    const char *key = dot ? dot + 1 : path;
    char *parent_path = mem_copy(path, dot ? (size_t)(dot - path) : 0);
    json_t *parent = dot ? jsonx_get(root, parent_path) : root;
    json_t *other = json_is_array(field) ? json_null() : json_array();
    free(parent_path);
    if (json_is_array(parent))
        return json_array_set_new(parent, strtoul(key, NULL, 10), other) == 0;
    return json_object_set_new(parent, key, other) == 0;
}

/* The field is where `text`, which `root` was written as, differs once the field is replaced. */
static struct span find_field(struct span text, json_t *root, const char *path)
{
    if (!path || !replace_field(root, path))
        return span_of("");
    struct buf other = {0};
    jsonx_write_pretty(&other, root);
    size_t start = 0, end = text.size;
    while (text.data[start] == other.data[start])
        start++;
    for (size_t at = other.size; text.data[end - 1] == other.data[at - 1]; at--)
        end--;
    buf_release(&other);
    return span_slice(text, start, end);
}

struct span message_lay_out(struct buf *out, const char *message, const char *path)
{
    const char *gap = strstr(message, "\n\n");
    const char *body = gap ? gap + 2 : message;
    struct error not_json;
    json_t *root = jsonx_parse(span_of(body), &not_json);
    if (!root) {
        buf_add_text(out, message);
        return span_of("");
    }
    buf_add(out, (struct span){message, (size_t)(body - message)});
    size_t start = out->size;
    jsonx_write_pretty(out, root);
    struct span field = find_field(span_from(buf_span(out), start), root, path);
    json_decref(root);
    return field;
}
