#include "harness/record/secrets.h"

#include <assert.h>
#include <ctype.h>

/* Tokens often share their start, but come in few lengths, so a place costs a few look-ups. */
struct secrets {
    size_t min_bytes;
    json_t *values;  /* as keys */
    json_t *lengths; /* the first min_bytes of a value, to the lengths that start so */
};

struct secrets *secrets_new(size_t min_bytes)
{
    assert(min_bytes > 0);
    struct secrets *secrets = mem_alloc(sizeof *secrets);
    secrets->min_bytes = min_bytes;
    secrets->values = json_object();
    secrets->lengths = json_object();
    return secrets;
}

void secrets_free(struct secrets *secrets)
{
    if (!secrets)
        return;
    json_decref(secrets->values);
    json_decref(secrets->lengths);
    free(secrets);
}

static struct span past_backslashes(struct span text)
{
    while (text.size && text.data[0] == '\\')
        text = span_from(text, 1);
    return text;
}

/* Consumes `prefix` and two hex digits, if both are there. */
static bool take_hex(struct span *text, const char *prefix, char *byte)
{
    struct span rest = *text;
    if (!span_skip(&rest, prefix) || rest.size < 2 || !isxdigit((unsigned char)rest.data[0]) ||
        !isxdigit((unsigned char)rest.data[1]))
        return false;
    *byte = (char)strtol((char[]){rest.data[0], rest.data[1], 0}, NULL, 16);
    *text = span_from(rest, 2);
    return true;
}

/* Consumes one byte in any spelling. Backslashes come in runs where JSON is quoted within JSON. */
static char take_byte(struct span *text)
{
    char byte = text->data[0];
    if (byte == '\\') {
        *text = past_backslashes(*text);
        if (take_hex(text, "u00", &byte) ||
            !(span_starts_with(*text, "/") || span_starts_with(*text, "\"")))
            return byte;
        byte = text->data[0];
    } else if (byte == '%' && take_hex(text, "%", &byte)) {
        return byte;
    }
    *text = span_from(*text, 1);
    return byte;
}

/* Fills `plain` with up to `size` bytes, and returns how much of `text` spelt them. */
static size_t unescape(struct span text, size_t size, struct buf *plain)
{
    struct span rest = text;
    buf_truncate(plain, 0);
    while (rest.size && plain->size < size)
        buf_add_char(plain, take_byte(&rest));
    return text.size - rest.size;
}

static void add_exactly(struct secrets *secrets, struct span value)
{
    if (value.size < secrets->min_bytes)
        return;
    json_object_setn_new_nocheck(secrets->values, value.data, value.size, json_true());
    json_t *lengths = json_object_getn(secrets->lengths, value.data, secrets->min_bytes);
    if (!lengths) {
        lengths = json_array();
        json_object_setn_new_nocheck(secrets->lengths, value.data, secrets->min_bytes, lengths);
    }
    for (size_t i = 0; i < json_array_size(lengths); i++)
        if ((size_t)json_integer_value(json_array_get(lengths, i)) == value.size)
            return;
    json_array_append_new(lengths, json_integer((json_int_t)value.size));
}

void secrets_add(struct secrets *secrets, struct span value)
{
    struct buf plain = {0};
    unescape(value, value.size, &plain);
    add_exactly(secrets, value);
    add_exactly(secrets, buf_span(&plain));
    if (span_ends_with(value, "\\")) { /* half of its escape must not stay before a closing quote */
        buf_truncate(&plain, 0);
        buf_printf(&plain, "%.*s\\", SPAN_ARGS(value));
        add_exactly(secrets, buf_span(&plain));
    }
    buf_release(&plain);
}

/* The first `size` bytes of `text`, as they stand or unescaped into `plain`; and their spelling. */
static struct span front_of(struct span text, size_t size, struct buf *plain, size_t *spelt)
{
    *spelt = plain ? unescape(text, size, plain) : size;
    return plain ? buf_span(plain) : span_slice(text, 0, size);
}

/* The size of the longest secret that `text` starts with, or 0. With `plain`, escapes are read. */
static size_t size_at_front(const struct secrets *secrets, struct span text, struct buf *plain)
{
    size_t spelt, longest = 0;
    struct span front = front_of(text, secrets->min_bytes, plain, &spelt);
    const json_t *lengths = json_object_getn(secrets->lengths, front.data, front.size);
    for (size_t i = 0; i < json_array_size(lengths); i++) {
        size_t size = (size_t)json_integer_value(json_array_get(lengths, i));
        front = front_of(text, size, plain, &spelt);
        if (spelt > longest && front.size == size &&
            json_object_getn(secrets->values, front.data, size))
            longest = spelt;
    }
    return longest;
}

void secrets_find(const struct secrets *secrets, struct span text, struct edits *found)
{
    if (!json_object_size(secrets->values))
        return;
    struct buf plain = {0};
    while (text.size >= secrets->min_bytes) {
        size_t exact = size_at_front(secrets, text, NULL);
        size_t escaped = size_at_front(secrets, text, &plain);
        size_t size = exact > escaped ? exact : escaped;
        if (size)
            edits_add(found, span_slice(text, 0, size));
        if (!size && text.data[0] == '\\')
            text = past_backslashes(text); /* at once, or a long run would take quadratic time */
        else
            text = span_from(text, size ? size : 1);
    }
    buf_release(&plain);
}

void secrets_hide(const struct secrets *secrets, struct span text, const char *replacement,
                  struct buf *out)
{
    struct edits found = {0};
    secrets_find(secrets, text, &found);
    edits_apply(&found, text, span_of(replacement), out);
    edits_release(&found);
}

/* Adds each string of a member named `key`, without its quotes, to both. */
static void gather(struct span stream, const char *key, struct edits *strings, struct buf *joined)
{
    for (struct member_walk walk = {.rest = stream}; member_walk_next(&walk);) {
        if (!span_is(walk.key, key) || !span_starts_with(walk.rest, "\""))
            continue;
        struct span value = member_walk_take_value(&walk);
        if (value.size > 2) {
            edits_add(strings, span_slice(value, 1, value.size - 1));
            buf_add(joined, strings->parts[strings->count - 1]);
        }
    }
}

struct secret_piece *secrets_find_in_pieces(const struct secrets *secrets, struct span stream,
                                            const char *key, size_t *count)
{
    struct edits strings = {0}, found = {0};
    struct buf joined = {0};
    gather(stream, key, &strings, &joined);
    secrets_find(secrets, buf_span(&joined), &found);

    struct secret_piece *pieces = NULL;
    size_t string = 0, string_start = 0; /* the one at hand, and its place in `joined` */
    *count = 0;
    for (size_t i = 0; i < found.count; i++) {
        assert(strings.parts);
        size_t first = (size_t)(found.parts[i].data - joined.data);
        for (size_t at = first, end = first + found.parts[i].size; at < end;) {
            while (at >= string_start + strings.parts[string].size)
                string_start += strings.parts[string++].size;
            struct span part =
                span_slice(strings.parts[string], at - string_start, end - string_start);
            size_t offset = (size_t)(part.data - stream.data);
            pieces = mem_grow(pieces, *count, sizeof *pieces);
            pieces[(*count)++] = (struct secret_piece){offset, offset + part.size, at == first};
            at += part.size;
        }
    }
    edits_release(&strings);
    edits_release(&found);
    buf_release(&joined);
    return pieces;
}
