#include "harness/match/match.h"

#include "harness/match/text.h"
#include "harness/match/word.h"

static bool fits(const struct yamlx *matcher, const struct subject *subject);

static struct subject as_text(const struct subject *subject)
{
    struct subject text = *subject;
    if (text.raw)
        text.value = text.raw;
    return text;
}

static bool fits_quietly(const struct yamlx *matcher, struct subject subject)
{
    subject.mismatch = NULL;
    return fits(matcher, &subject);
}

/* Equality */

static bool scalar_equals(const struct yamlx *node, const struct subject *subject)
{
    json_type type = yamlx_type(node);
    if (type == JSON_STRING) {
        struct subject text = as_text(subject);
        return subject_has_type(type, node, &text) &&
               (span_equal(yamlx_span(node), jsonx_span(text.value)) ||
                subject_fail_about_text(node, &text, "differs", false));
    }
    json_t *wanted = yamlx_to_json(node);
    bool equal = subject_has_type(type, node, subject) &&
                 (jsonx_equal(wanted, subject->value) || subject_fail(node, subject, "differs"));
    json_decref(wanted);
    return equal;
}

static bool list_fits(const struct yamlx *list, const struct subject *subject,
                      bool (*item_fits)(const struct yamlx *, const struct subject *))
{
    if (!subject_has_type(JSON_ARRAY, list, subject))
        return false;
    size_t count = json_array_size(subject->value);
    if (count != list->count)
        return subject_fail(list, subject, "expected %zu item%s, found %zu", list->count,
                            list->count == 1 ? "" : "s", count);
    for (size_t i = 0; i < count; i++) {
        struct subject item = subject_item(subject, i);
        if (!item_fits(list->items[i], &item))
            return false;
    }
    return true;
}

static bool equals(const struct yamlx *node, const struct subject *subject)
{
    if (node->kind == YAMLX_SCALAR)
        return scalar_equals(node, subject);
    if (node->kind == YAMLX_LIST)
        return list_fits(node, subject, equals);
    if (!subject_has_type(JSON_OBJECT, node, subject))
        return false;
    for (size_t i = 0; i < node->count; i++) {
        struct subject member = subject_member(subject, yamlx_span(node->items[i]->key));
        if (!equals(node->items[i], &member))
            return false;
    }
    if (json_object_size(subject->value) == node->count)
        return true;
    void *extra = json_object_iter((json_t *)subject->value);
    while (yamlx_get(node, json_object_iter_key(extra)))
        extra = json_object_iter_next((json_t *)subject->value, extra);
    return subject_fail(node, subject, "has the extra key \"%s\"", json_object_iter_key(extra));
}

/* Lists */

static bool count_fits(const struct yamlx *node, const struct subject *subject)
{
    if (!subject_has_type(JSON_ARRAY, node, subject))
        return false;
    size_t count = json_array_size(subject->value);
    json_t *number = json_integer((json_int_t)count);
    bool ok = fits_quietly(node, (struct subject){.value = number});
    json_decref(number);
    return ok || subject_fail(node, subject, "found %zu", count);
}

static bool each_fits(const struct yamlx *node, const struct subject *subject)
{
    if (!subject_has_type(JSON_ARRAY, node, subject))
        return false;
    if (!json_array_size(subject->value))
        return subject_fail(node, subject, "the list is empty");
    for (size_t i = 0; i < json_array_size(subject->value); i++) {
        struct subject item = subject_item(subject, i);
        if (!fits(node, &item))
            return false;
    }
    return true;
}

/* Which matcher of an `includes` has claimed each item. */
struct claim {
    const struct yamlx *owner;
    size_t last_round; /* in which a matcher last asked for the item */
};

/*
 * Finds an item for `matcher`, moving earlier matchers to other items if need be. Taking the first
 * that fits would let a loose matcher use up the only item that a strict one fits.
 */
static bool claim_item(const struct yamlx *matcher, const struct subject *list,
                       struct claim *claims, size_t round)
{
    size_t count = json_array_size(list->value);
    for (size_t i = 0; i < count; i++) {
        if (!claims[i].owner && fits_quietly(matcher, subject_item(list, i))) {
            claims[i].owner = matcher;
            return true;
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (!claims[i].owner || claims[i].last_round == round ||
            !fits_quietly(matcher, subject_item(list, i)))
            continue;
        claims[i].last_round = round;
        if (claim_item(claims[i].owner, list, claims, round)) {
            claims[i].owner = matcher;
            return true;
        }
    }
    return false;
}

static bool includes(const struct yamlx *node, const struct subject *subject)
{
    if (!subject_has_type(JSON_ARRAY, node, subject))
        return false;
    struct claim *claims = mem_alloc((json_array_size(subject->value) + 1) * sizeof *claims);
    size_t placed = 0;
    while (placed < node->count && claim_item(node->items[placed], subject, claims, placed + 1))
        placed++;
    free(claims);
    return placed == node->count || subject_fail(node->items[placed], subject,
                                                 "no %sitem fits this", placed ? "further " : "");
}

/* The rest */

static bool any_fits(const struct yamlx *node, const struct subject *subject)
{
    for (size_t i = 0; i < node->count; i++) {
        if (fits_quietly(node->items[i], *subject))
            return true;
    }
    return subject_fail(node, subject, "none of these fits");
}

static bool presence_fits(const struct yamlx *node, const struct subject *subject)
{
    if (yamlx_type(node) == JSON_TRUE)
        return !subject->value || subject_fail(node, subject, "is there");
    return subject->value || subject_fail(node, subject, "missing");
}

static bool within_bound(const struct yamlx *node, const struct subject *subject, bool upper)
{
    if (!subject_has_type(JSON_REAL, node, subject))
        return false;
    json_t *bound = yamlx_to_json(node);
    double above = json_number_value(subject->value) - json_number_value(bound);
    json_decref(bound);
    return (upper ? above <= 0 : above >= 0) ||
           subject_fail(node, subject, "too %s", upper ? "large" : "small");
}

/* One member of a matcher that is a map: a word with its operand, or a key with its matcher. */
static bool member_fits(const struct yamlx *node, const struct subject *subject)
{
    struct subject text = as_text(subject);
    enum word word = word_of(yamlx_span(node->key));
    switch (word) {
    case WORD_CONTAINS:
    case WORD_LACKS:
        return text_contains(node, &text, word == WORD_CONTAINS);
    case WORD_MATCHES:
        return text_matches(node, &text);
    case WORD_COUNT:
        return count_fits(node, subject);
    case WORD_ABSENT:
        return presence_fits(node, subject);
    case WORD_EQUALS:
        return equals(node, subject);
    case WORD_INCLUDES:
        return includes(node, subject);
    case WORD_EACH:
        return each_fits(node, subject);
    case WORD_ANY_OF:
        return any_fits(node, subject);
    case WORD_AT_LEAST:
    case WORD_AT_MOST:
        return within_bound(node, subject, word == WORD_AT_MOST);
    case WORD_NONE:
        break;
    }
    if (!subject_has_type(JSON_OBJECT, node, subject))
        return false;
    struct subject member = subject_member(subject, yamlx_span(node->key));
    return fits(node, &member);
}

static bool fits(const struct yamlx *matcher, const struct subject *subject)
{
    if (matcher->inserted || matcher->kind == YAMLX_SCALAR)
        return equals(matcher, subject);
    if (matcher->kind == YAMLX_LIST)
        return list_fits(matcher, subject, fits);
    for (size_t i = 0; i < matcher->count; i++) {
        if (!member_fits(matcher->items[i], subject))
            return false;
    }
    return true;
}

bool match(const struct yamlx *matcher, const json_t *value, struct mismatch *mismatch)
{
    return fits(matcher, &(struct subject){.value = value, .mismatch = mismatch});
}

bool match_is_in_doubt(const struct yamlx *matcher, const json_t *value, struct mismatch *doubt)
{
    *doubt = (struct mismatch){0};
    fits(matcher, &(struct subject){.value = value, .doubt = doubt});
    return doubt->node != NULL;
}

bool match_body(const struct yamlx *matcher, const json_t *value, struct span raw,
                struct mismatch *mismatch)
{
    json_t *text = jsonx_string(raw);
    struct subject body = {.value = value ? value : text, .raw = text, .mismatch = mismatch};
    bool ok = fits(matcher, &body);
    json_decref(text);
    return ok;
}

bool match_is_word(struct span key)
{
    return word_of(key) != WORD_NONE;
}
