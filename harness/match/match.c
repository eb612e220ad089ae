#include "harness/match/match.h"

#include "harness/match/word.h"

/* A value under judgement. The chain of parents gives its path, spelt out only on a mismatch. */
struct subject {
    const json_t *value;
    const json_t *raw; /* a body's text, which stands for the value wherever text is wanted */
    const struct subject *parent;
    const char *key; /* in the parent; NULL for an item of a list */
    size_t index;
    struct mismatch *mismatch; /* NULL if nobody will ask why */
};

static bool fits(const struct yamlx *matcher, const struct subject *subject);

static struct subject member_of(const struct subject *map, struct span key)
{
    return (struct subject){.value = json_object_getn(map->value, key.data, key.size),
                            .parent = map,
                            .key = key.data,
                            .mismatch = map->mismatch};
}

static struct subject item_of(const struct subject *list, size_t index)
{
    return (struct subject){.value = json_array_get(list->value, index),
                            .parent = list,
                            .index = index,
                            .mismatch = list->mismatch};
}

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

static void add_path(struct buf *path, const struct subject *subject)
{
    if (!subject->parent)
        return;
    add_path(path, subject->parent);
    if (subject->key)
        buf_printf(path, ".%s", subject->key);
    else
        buf_printf(path, "[%zu]", subject->index);
}

PRINTF_LIKE(3, 4)
static bool fail(const struct yamlx *node, const struct subject *subject, const char *format, ...)
{
    if (!subject->mismatch)
        return false;
    struct buf reason = {0};
    struct buf path = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&reason, format, args);
    va_end(args);
    add_path(&path, subject);
    *subject->mismatch = (struct mismatch){
        .node = node,
        .reason = buf_take(&reason),
        .path = buf_take(&path),
        .actual = jsonx_share(subject->value),
    };
    return false;
}

static bool fail_about_text(const struct yamlx *node, const struct subject *subject,
                            const char *reason, bool forbidden)
{
    fail(node, subject, "%s", reason);
    if (subject->mismatch) {
        subject->mismatch->sought = yamlx_span(node);
        subject->mismatch->forbidden = forbidden;
    }
    return false;
}

static const char *type_name(json_type type)
{
    static const char *const names[] = {
        [JSON_OBJECT] = "a map",     [JSON_ARRAY] = "a list",  [JSON_STRING] = "text",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number", [JSON_TRUE] = "a boolean",
        [JSON_FALSE] = "a boolean",  [JSON_NULL] = "null",
    };
    return names[type];
}

/* Whether the value is there and of this type, with no difference made between kinds of number. */
static bool has_type(json_type type, const struct yamlx *node, const struct subject *subject)
{
    if (!subject->value)
        return fail(node, subject, "missing");
    const char *found = type_name(json_typeof(subject->value));
    return span_is(span_of(found), type_name(type)) ||
           fail(node, subject, "expected %s, found %s", type_name(type), found);
}

/* Equality */

static bool scalar_equals(const struct yamlx *node, const struct subject *subject)
{
    json_type type = yamlx_type(node);
    if (type == JSON_STRING) {
        struct subject text = as_text(subject);
        return has_type(type, node, &text) &&
               (span_equal(yamlx_span(node), jsonx_span(text.value)) ||
                fail_about_text(node, &text, "differs", false));
    }
    json_t *wanted = yamlx_to_json(node);
    bool equal = has_type(type, node, subject) &&
                 (jsonx_equal(wanted, subject->value) || fail(node, subject, "differs"));
    json_decref(wanted);
    return equal;
}

static bool list_fits(const struct yamlx *list, const struct subject *subject,
                      bool (*item_fits)(const struct yamlx *, const struct subject *))
{
    if (!has_type(JSON_ARRAY, list, subject))
        return false;
    size_t count = json_array_size(subject->value);
    if (count != list->count)
        return fail(list, subject, "expected %zu item%s, found %zu", list->count,
                    list->count == 1 ? "" : "s", count);
    for (size_t i = 0; i < count; i++) {
        struct subject item = item_of(subject, i);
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
    if (!has_type(JSON_OBJECT, node, subject))
        return false;
    for (size_t i = 0; i < node->count; i++) {
        struct subject member = member_of(subject, yamlx_span(node->items[i]->key));
        if (!equals(node->items[i], &member))
            return false;
    }
    if (json_object_size(subject->value) == node->count)
        return true;
    void *extra = json_object_iter((json_t *)subject->value);
    while (yamlx_get(node, json_object_iter_key(extra)))
        extra = json_object_iter_next((json_t *)subject->value, extra);
    return fail(node, subject, "has the extra key \"%s\"", json_object_iter_key(extra));
}

/* Text */

/* Called with each string inside a value; true ends the search. */
typedef bool string_test(const struct subject *string, void *arg);

static bool any_string(const struct subject *subject, string_test *test, void *arg)
{
    if (json_is_string(subject->value))
        return test(subject, arg);
    for (size_t i = 0; i < json_array_size(subject->value); i++) {
        struct subject item = item_of(subject, i);
        if (any_string(&item, test, arg))
            return true;
    }
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)subject->value, key, value)
    {
        struct subject member = {value, NULL, subject, key, 0, subject->mismatch};
        if (any_string(&member, test, arg))
            return true;
    }
    return false;
}

static bool can_hold_text(const struct yamlx *node, const struct subject *subject)
{
    return json_is_array(subject->value) || json_is_object(subject->value) ||
           has_type(JSON_STRING, node, subject);
}

static bool holds(const struct subject *string, void *node)
{
    return span_find(jsonx_span(string->value), yamlx_span(node)) != SPAN_NOT_FOUND;
}

static bool holds_forbidden(const struct subject *string, void *node)
{
    return holds(string, node) && !fail_about_text(node, string, "found, and must not be", true);
}

static bool contains(const struct yamlx *node, const struct subject *subject, bool wanted)
{
    if (!can_hold_text(node, subject))
        return false;
    if (!node->size && !node->count)
        return fail(node, subject, "is empty, so it checks nothing");
    if (node->kind == YAMLX_MAP)
        return fail(node, subject, "is a map, where text is needed");
    for (size_t i = 0; i < node->count; i++) {
        if (!contains(node->items[i], subject, wanted))
            return false;
    }
    if (node->kind == YAMLX_LIST)
        return true;
    if (!wanted)
        return !any_string(subject, holds_forbidden, (void *)node);
    return any_string(subject, holds, (void *)node) ||
           fail_about_text(node, subject, "not found", false);
}

struct search {
    struct regex *regex;
    enum regex_result result;
};

static bool ends_search(const struct subject *string, void *arg)
{
    struct search *search = arg;
    search->result = regex_search(search->regex, jsonx_span(string->value));
    return search->result != REGEX_NOT_FOUND;
}

static bool matches(const struct yamlx *node, const struct subject *subject)
{
    if (!can_hold_text(node, subject))
        return false;
    if (!node->size)
        return fail(node, subject, "is empty, so it checks nothing");
    struct error error;
    struct search search = {regex_new(yamlx_span(node), &error), REGEX_NOT_FOUND};
    if (!search.regex)
        return fail(node, subject, "%s", error.message);
    any_string(subject, ends_search, &search);
    regex_free(search.regex);
    if (search.result == REGEX_GAVE_UP)
        return fail(node, subject, "the regular expression backtracks too much on this text");
    return search.result == REGEX_FOUND || fail(node, subject, "does not match");
}

/* Lists */

static bool count_fits(const struct yamlx *node, const struct subject *subject)
{
    if (!has_type(JSON_ARRAY, node, subject))
        return false;
    size_t count = json_array_size(subject->value);
    json_t *number = json_integer((json_int_t)count);
    bool ok = fits_quietly(node, (struct subject){.value = number});
    json_decref(number);
    return ok || fail(node, subject, "found %zu", count);
}

static bool each_fits(const struct yamlx *node, const struct subject *subject)
{
    if (!has_type(JSON_ARRAY, node, subject))
        return false;
    if (!json_array_size(subject->value))
        return fail(node, subject, "the list is empty");
    for (size_t i = 0; i < json_array_size(subject->value); i++) {
        struct subject item = item_of(subject, i);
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
        if (!claims[i].owner && fits_quietly(matcher, item_of(list, i))) {
            claims[i].owner = matcher;
            return true;
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (!claims[i].owner || claims[i].last_round == round ||
            !fits_quietly(matcher, item_of(list, i)))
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
    if (!has_type(JSON_ARRAY, node, subject))
        return false;
    struct claim *claims = mem_alloc((json_array_size(subject->value) + 1) * sizeof *claims);
    size_t placed = 0;
    while (placed < node->count && claim_item(node->items[placed], subject, claims, placed + 1))
        placed++;
    free(claims);
    return placed == node->count ||
           fail(node->items[placed], subject, "no %sitem fits this", placed ? "further " : "");
}

/* The rest */

static bool any_fits(const struct yamlx *node, const struct subject *subject)
{
    for (size_t i = 0; i < node->count; i++) {
        if (fits_quietly(node->items[i], *subject))
            return true;
    }
    return fail(node, subject, "none of these fits");
}

static bool presence_fits(const struct yamlx *node, const struct subject *subject)
{
    if (yamlx_type(node) == JSON_TRUE)
        return !subject->value || fail(node, subject, "is there");
    return subject->value || fail(node, subject, "missing");
}

static bool within_bound(const struct yamlx *node, const struct subject *subject, bool upper)
{
    if (!has_type(JSON_REAL, node, subject))
        return false;
    json_t *bound = yamlx_to_json(node);
    double above = json_number_value(subject->value) - json_number_value(bound);
    json_decref(bound);
    return (upper ? above <= 0 : above >= 0) ||
           fail(node, subject, "too %s", upper ? "large" : "small");
}

/* One member of a matcher that is a map: a word with its operand, or a key with its matcher. */
static bool member_fits(const struct yamlx *node, const struct subject *subject)
{
    struct subject text = as_text(subject);
    enum word word = word_of(yamlx_span(node->key));
    switch (word) {
    case WORD_CONTAINS:
    case WORD_LACKS:
        return contains(node, &text, word == WORD_CONTAINS);
    case WORD_MATCHES:
        return matches(node, &text);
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
    if (!has_type(JSON_OBJECT, node, subject))
        return false;
    struct subject member = member_of(subject, yamlx_span(node->key));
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

bool match_body(const struct yamlx *matcher, const json_t *value, struct span raw,
                struct mismatch *mismatch)
{
    json_t *text = jsonx_string(raw);
    struct subject body = {.value = value ? value : text, .raw = text, .mismatch = mismatch};
    bool ok = fits(matcher, &body);
    json_decref(text);
    return ok;
}

char *match_locate(const json_t *value, struct span text)
{
    struct yamlx sought = {.text = (char *)text.data, .size = text.size};
    struct mismatch found = {0};
    any_string(&(struct subject){.value = value, .mismatch = &found}, holds_forbidden, &sought);
    char *path = mem_strdup(found.path);
    mismatch_release(&found);
    return path;
}

bool match_is_word(struct span key)
{
    return word_of(key) != WORD_NONE;
}

void mismatch_release(struct mismatch *mismatch)
{
    free(mismatch->reason);
    free(mismatch->path);
    json_decref(mismatch->actual);
    *mismatch = (struct mismatch){0};
}
