#include "harness/record/secrets.h"

#include <assert.h>

#include "harness/record/redact.h"

#define PREFIX_BYTES REDACT_MIN_QUOTED_BYTES

/* Tokens often share their start, but come in few lengths, so a place costs a few look-ups. */
struct secrets {
    json_t *values;  /* as keys */
    json_t *lengths; /* the first PREFIX_BYTES of a value, to the lengths that start so */
};

struct secrets *secrets_new(void)
{
    struct secrets *secrets = mem_alloc(sizeof *secrets);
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

void secrets_add(struct secrets *secrets, struct span value)
{
    if (value.size < PREFIX_BYTES)
        return;
    json_object_setn_new_nocheck(secrets->values, value.data, value.size, json_true());
    json_t *lengths = json_object_getn(secrets->lengths, value.data, PREFIX_BYTES);
    if (!lengths) {
        lengths = json_array();
        json_object_setn_new_nocheck(secrets->lengths, value.data, PREFIX_BYTES, lengths);
    }
    for (size_t i = 0; i < json_array_size(lengths); i++)
        if ((size_t)json_integer_value(json_array_get(lengths, i)) == value.size)
            return;
    json_array_append_new(lengths, json_integer((json_int_t)value.size));
}

/* The size of the longest secret that `text` starts with, or 0. */
static size_t size_at_front(const struct secrets *secrets, struct span text)
{
    const json_t *lengths = json_object_getn(secrets->lengths, text.data, PREFIX_BYTES);
    size_t longest = 0;
    for (size_t i = 0; i < json_array_size(lengths); i++) {
        size_t size = (size_t)json_integer_value(json_array_get(lengths, i));
        if (size > longest && size <= text.size &&
            json_object_getn(secrets->values, text.data, size))
            longest = size;
    }
    return longest;
}

void secrets_find(const struct secrets *secrets, struct span text, struct edits *found)
{
    if (!json_object_size(secrets->values))
        return;
    while (text.size >= PREFIX_BYTES) {
        size_t size = size_at_front(secrets, text);
        if (size)
            edits_add(found, span_slice(text, 0, size));
        text = span_from(text, size ? size : 1);
    }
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
