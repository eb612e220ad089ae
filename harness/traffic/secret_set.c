/*
 * Each spelling of a secret is a key of `spellings`. Tokens often share their start but come in
 * few lengths, so a place in the text costs a test of one bit, and seldom a few look-ups.
 */
#include "harness/traffic/secret_set.h"

#include <ctype.h>

#include "harness/traffic/byte_set.h"
#include "harness/traffic/escapes.h"
#include "src/base/crypto.h"

#define START_BYTES 6 /* a shorter secret is only ever found as a word */
#define FILTER_BITS (1u << 17)
#define MIN_CUT_BYTES 16
#define MAX_ENCODED_BYTES 384 /* of a longer secret, only this much is encoded */

struct spelling {
    enum secret_reach reach;
    bool goes_on; /* it is only the start: the rest of the token belongs to it */
    const char *marker;
};

struct secret_set {
    struct spelling *list;
    size_t count, revision;
    json_t *spellings; /* to their index in the list */
    json_t *lengths;   /* the first START_BYTES of a spelling, to the lengths that start so */
    unsigned char filter[FILTER_BITS / 8]; /* a bit for the hash of each such start */
    struct byte_set starts;                /* the first bytes of all that is hunted */
    bool has_short_words;
};

struct secret_set *secret_set_new(void)
{
    struct secret_set *set = mem_alloc(sizeof *set);
    set->spellings = json_object();
    set->lengths = json_object();
    return set;
}

void secret_set_free(struct secret_set *set)
{
    if (!set)
        return;
    json_decref(set->spellings);
    json_decref(set->lengths);
    free(set->list);
    free(set);
}

static uint32_t bit_for(const char *start)
{
    uint32_t four;
    memcpy(&four, start, sizeof four);
    return (uint32_t)((four * UINT64_C(2654435761)) >> 15) % FILTER_BITS;
}

static bool may_start_at(const struct secret_set *set, struct span text, size_t at)
{
    if (at + START_BYTES > text.size)
        return false;
    uint32_t bit = bit_for(text.data + at);
    return set->filter[bit / 8] & 1u << bit % 8;
}

static struct spelling *look_up(const struct secret_set *set, struct span text)
{
    const json_t *index = text.size ? json_object_getn(set->spellings, text.data, text.size) : NULL;
    return index ? &set->list[json_integer_value(index)] : NULL;
}

/* Adding */

static void index_start(struct secret_set *set, struct span text)
{
    uint32_t bit = bit_for(text.data);
    set->filter[bit / 8] |= (unsigned char)(1u << bit % 8);
    json_t *lengths = json_object_getn(set->lengths, text.data, START_BYTES);
    if (!lengths)
        json_object_setn_new_nocheck(set->lengths, text.data, START_BYTES, lengths = json_array());
    for (size_t i = 0; i < json_array_size(lengths); i++)
        if ((size_t)json_integer_value(json_array_get(lengths, i)) == text.size)
            return;
    json_array_append_new(lengths, json_integer((json_int_t)text.size));
}

static void add_spelling(struct secret_set *set, struct span text, struct spelling spelling)
{
    struct spelling *known = look_up(set, text);
    set->revision += !known || known->reach < spelling.reach;
    if (!known) {
        json_object_setn_new_nocheck(set->spellings, text.data, text.size,
                                     json_integer((json_int_t)set->count));
        set->list = mem_grow(set->list, set->count, sizeof *set->list);
        set->list[set->count++] = spelling;
    } else if (known->reach < spelling.reach) {
        known->reach = spelling.reach;
    }
    if (spelling.reach == SECRET_IN_PLACE || !text.size)
        return;
    set->starts.has[(unsigned char)text.data[0]] = true;
    if (text.size >= START_BYTES)
        index_start(set, text);
    else
        set->has_short_words = true;
}

static void translate(struct buf *text, const char *from, const char *to)
{
    for (size_t i = 0; i < text->size; i++) {
        const char *at = text->data[i] ? strchr(from, text->data[i]) : NULL;
        if (at)
            text->data[i] = to[at - from];
    }
}

/* Within longer base64 a value may start at three offsets. Its neighbours share the outer digits.
 */
static void add_base64(struct secret_set *set, struct span value, struct spelling spelling)
{
    for (size_t offset = 0; offset < 3; offset++) {
        struct buf shifted = {0}, digits = {0};
        buf_add_repeated(&shifted, span_of(" "), offset);
        buf_add(&shifted, value);
        crypto_base64_encode(&digits, buf_span(&shifted));
        struct span own = span_slice(buf_span(&digits), (offset * 4 + 2) / 3, shifted.size * 4 / 3);
        add_spelling(set, own, spelling);
        translate(&digits, "+/", "-_");
        add_spelling(set, own, spelling);
        buf_release(&shifted);
        buf_release(&digits);
    }
}

static void add_encodings(struct secret_set *set, struct span value, const char *marker)
{
    struct spelling spelling = {SECRET_ANYWHERE, value.size > MAX_ENCODED_BYTES, marker};
    value = span_slice(value, 0, MAX_ENCODED_BYTES);
    add_base64(set, value, spelling);
    struct buf hex = {0};
    for (size_t i = 0; i < value.size; i++)
        buf_printf(&hex, "%02x", (unsigned char)value.data[i]);
    add_spelling(set, buf_span(&hex), spelling);
    translate(&hex, "abcdef", "ABCDEF");
    add_spelling(set, buf_span(&hex), spelling);
    buf_release(&hex);
}

static void add_reading(struct secret_set *set, struct span value, enum secret_reach reach,
                        const char *marker)
{
    if (secret_set_marker(set, value, reach))
        return;
    add_spelling(set, value, (struct spelling){reach, false, marker});
    if (value.size >= START_BYTES && reach != SECRET_IN_PLACE)
        add_encodings(set, value, marker);

    /* A URL or a key in PEM starts like many that are no secret. */
    size_t half = value.size / 2 > MIN_CUT_BYTES ? value.size / 2 : MIN_CUT_BYTES;
    if (reach == SECRET_ANYWHERE && value.size > half && !span_contains(value, "://") &&
        !span_contains(value, " "))
        add_spelling(set, span_slice(value, 0, half), (struct spelling){reach, true, marker});
}

/* The value may have been escaped where it was found. In a form, a plus stands for a space. */
void secret_set_add(struct secret_set *set, struct span value, enum secret_reach reach,
                    const char *marker)
{
    if (!value.size || secret_set_marker(set, value, reach))
        return;
    add_reading(set, value, reach, marker);
    struct buf plain = {0};
    escapes_undo(value, ESCAPES_ANY, &plain);
    if (plain.size >= START_BYTES) {
        add_reading(set, buf_span(&plain), reach, marker);
        translate(&plain, " +", "+ ");
        add_spelling(set, buf_span(&plain), (struct spelling){reach, false, marker});
    }
    buf_release(&plain);
}

size_t secret_set_revision(const struct secret_set *set)
{
    return set->revision;
}

const char *secret_set_marker(const struct secret_set *set, struct span value,
                              enum secret_reach reach)
{
    const struct spelling *spelling = look_up(set, value);
    return spelling && spelling->reach >= reach ? spelling->marker : NULL;
}

/* Searching. An offset before the start wraps round, and so is past the end too. */

static bool is_alnum_at(struct span text, size_t at)
{
    return at < text.size && isalnum((unsigned char)text.data[at]);
}

/* Whether a word reaches on to `at`, with `beyond` the next place in that direction. */
static bool word_goes_on(struct span text, size_t at, size_t beyond)
{
    return is_alnum_at(text, at) ||
           (is_alnum_at(text, beyond) && (text.data[at] == '-' || text.data[at] == '_'));
}

static size_t end_of_token(struct span text, size_t at)
{
    while (at < text.size && (word_goes_on(text, at, at + 1) ||
                              (strchr("+/.", text.data[at]) && is_alnum_at(text, at + 1))))
        at++;
    return at;
}

struct match {
    size_t end;
    const char *marker;
};

/* Keeps the spelling of `size` bytes at `at` in *best, if there is one and it ends later. */
static void try_size(const struct secret_set *set, struct span text, size_t at, size_t size,
                     struct match *best)
{
    size_t end = at + size;
    const struct spelling *spelling =
        end <= text.size ? look_up(set, span_slice(text, at, end)) : NULL;
    if (!spelling || spelling->reach == SECRET_IN_PLACE)
        return;
    if (spelling->reach == SECRET_AS_WORD &&
        (word_goes_on(text, at - 1, at - 2) || word_goes_on(text, end, end + 1)))
        return;
    if (spelling->goes_on)
        end = end_of_token(text, end);
    if (end > best->end)
        *best = (struct match){end, spelling->marker};
}

static struct match match_at(const struct secret_set *set, struct span text, size_t at)
{
    struct match best = {0};
    if (set->has_short_words && !is_alnum_at(text, at - 1))
        for (size_t size = 1; size < START_BYTES; size++)
            try_size(set, text, at, size, &best);
    if (!may_start_at(set, text, at))
        return best;
    const json_t *lengths = json_object_getn(set->lengths, text.data + at, START_BYTES);
    for (size_t i = 0; i < json_array_size(lengths); i++)
        try_size(set, text, at, (size_t)json_integer_value(json_array_get(lengths, i)), &best);
    return best;
}

void secret_set_find(const struct secret_set *set, struct span text, struct edits *found)
{
    for (size_t at = 0; set->count && at < text.size;) {
        at = byte_set_find(&set->starts, text, at);
        while (!set->has_short_words && at < text.size && !may_start_at(set, text, at))
            at = byte_set_find(&set->starts, text, at + 1);
        struct match match = match_at(set, text, at);
        if (match.marker)
            edits_add(found, span_slice(text, at, match.end), span_of(match.marker));
        at = match.marker ? match.end : at + 1;
    }
}
