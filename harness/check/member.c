#include "harness/check/member.h"

#include <ctype.h>
#include <string.h>

#include "src/base/crypto.h"

/* Values */

/* Skips `pattern`, in which 9 stands for a digit; or leaves *text alone. */
static bool skip_digits(struct span *text, const char *pattern)
{
    size_t size = strlen(pattern);
    for (size_t i = 0; i < size; i++) {
        if (i == text->size || (pattern[i] == '9' ? !isdigit((unsigned char)text->data[i])
                                                  : pattern[i] != text->data[i]))
            return false;
    }
    *text = span_from(*text, size);
    return true;
}

/* Skips `lead` and then a number of two digits within the bounds. */
static bool skip_field(struct span *text, const char *lead, int min, int max)
{
    if (!span_skip(text, lead))
        return false;
    const char *digits = text->data;
    if (!skip_digits(text, "99"))
        return false;
    int value = (digits[0] - '0') * 10 + digits[1] - '0';
    return value >= min && value <= max;
}

static bool is_timestamp(struct span text, bool must_be_utc)
{
    if (!skip_digits(&text, "9999") || !skip_field(&text, "-", 1, 12) ||
        !skip_field(&text, "-", 1, 31) || !skip_field(&text, "T", 0, 24) ||
        !skip_field(&text, ":", 0, 59) || !skip_field(&text, ":", 0, 60))
        return false;
    for (bool more = skip_digits(&text, ".9"); more;)
        more = skip_digits(&text, "9");
    if (must_be_utc || span_is(text, "Z"))
        return span_is(text, "Z");
    if (span_skip(&text, "+") || span_skip(&text, "-"))
        return (skip_digits(&text, "99:99") || skip_digits(&text, "9999") ||
                skip_digits(&text, "99")) &&
               !text.size;
    return !text.size;
}

static bool is_base64(struct span text)
{
    struct buf bytes = {0};
    bool valid = crypto_base64_decode(&bytes, text);
    buf_release(&bytes);
    return valid;
}

bool member_is_among(struct span text, const char *words)
{
    for (struct span rest = span_of(words), word; span_split(&rest, ' ', &word);) {
        if (span_equal(word, text))
            return true;
    }
    return false;
}

/* What is wrong with one value of the member's type; NULL if nothing is. */
static const char *flaw_of(const json_t *value, const struct member *member, unsigned spelling)
{
    bool is_text = json_is_string(value);
    struct span text = jsonx_span(value);
    switch (member->traits & TYPE_BITS) {
    case TEXT:
        return is_text ? NULL : "is not a string";
    case WORD:
        return is_text && member_is_among(text, member->words) ? NULL : "is none of: ";
    case BASE64:
        return is_text && is_base64(text) ? NULL : "is not base64";
    case TIMESTAMP:
        if (!is_text || !is_timestamp(text, false))
            return "is no ISO 8601 date and time";
        return is_timestamp(text, spelling == IN_1_0) ? NULL : "does not end in Z";
    case FLAG:
        return json_is_boolean(value) ? NULL : "is neither true nor false";
    case NUMBER:
        return json_is_number(value) ? NULL : "is not a number";
    case OBJECT:
        return json_is_object(value) ? NULL : "is not an object";
    default:
        return NULL;
    }
}

/* The same for all that was given. Adds its one value, or those of its list or map, to `values`. */
static const char *take_values(json_t *values, json_t *given, const struct member *member,
                               unsigned spelling)
{
    static const char *const flaws[][2] = {
        [ANY] = {"is not an array", "is not an object"},
        [TEXT] = {"is not a list of strings", "is not a map of strings"},
        [OBJECT] = {"is not a list of objects", "is not a map of objects"},
    };
    unsigned traits = member->traits;
    bool must_be_filled = traits & FILLED && traits & NEEDED_IN(spelling);
    if (!(traits & (LIST | MAP))) {
        json_array_append(values, given);
        return must_be_filled && json_is_string(given) && !json_string_length(given)
                   ? "is empty"
                   : flaw_of(given, member, spelling);
    }
    const char *key;
    json_t *value;
    json_array_extend(values, given);
    json_object_foreach (given, key, value)
        json_array_append(values, value);
    bool fits = traits & LIST ? json_is_array(given) : json_is_object(given);
    for (size_t i = 0; i < json_array_size(values); i++)
        fits &= !flaw_of(json_array_get(values, i), member, spelling);
    if (!fits)
        return flaws[traits & TYPE_BITS][!(traits & LIST)];
    return must_be_filled && spelling == IN_1_0 && !json_array_size(values) ? "is empty" : NULL;
}

/* The walk */

static const char *check_of(const struct member_walk *walk, const char *own, const char *enclosing)
{
    return walk->only_check ? walk->only_check : own ? own : enclosing;
}

static bool judge(const struct member_walk *walk, const json_t *object, const struct member *member,
                  const char *id, const char *type_id)
{
    const char *name = member->name, *inner = check_of(walk, member->inner_check, id);
    const json_t *given = walk->is_exact ? jsonx_get(object, name) : view_get(object, name);
    if (!given || (json_is_null(given) && !walk->null_is_a_value))
        return !(member->traits & NEEDED_IN(walk->spelling)) ||
               check_that(walk->probe, check_of(walk, member->check, id), false, walk->exchange,
                          object, name, "`%s` is missing", name);
    if (walk->case_check)
        check_that(walk->probe, walk->case_check, json_object_get(object, name), walk->exchange,
                   object, NULL, "`%s` is written in snake_case", name);
    json_t *values = mem_check(json_array());
    const char *flaw = take_values(values, (json_t *)given, member, walk->spelling);
    bool holds = check_that(walk->probe, check_of(walk, member->check, type_id), !flaw,
                            walk->exchange, object, name, "`%s` %s%s", name, flaw ? flaw : "",
                            (member->traits & TYPE_BITS) == WORD ? member->words : "");
    for (size_t i = 0; !flaw && member->members && i < json_array_size(values); i++)
        holds &= member_walk(walk, json_array_get(values, i), member->members, inner, inner);
    json_decref(values);
    return holds;
}

bool member_walk(const struct member_walk *walk, const json_t *object, const struct member *members,
                 const char *id, const char *type_id)
{
    bool holds = true;
    if (walk->enter && !walk->enter(walk, object, members, check_of(walk, NULL, id)))
        return true;
    for (const struct member *member = members; member->name; member++) {
        if (!(member->traits & NOT_IN(walk->spelling)))
            holds &= judge(walk, object, member, id, type_id);
    }
    return holds;
}

bool members_hold(struct probe *probe, const char *id, const struct exchange *exchange,
                  const json_t *object, const struct member *members)
{
    const struct member_walk walk = {probe, exchange, IN_BINDU, .null_is_a_value = true};
    return member_walk(&walk, object, members, id, id);
}
