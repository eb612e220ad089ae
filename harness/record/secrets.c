#include "harness/record/secrets.h"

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
