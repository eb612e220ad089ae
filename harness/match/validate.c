/* Finds the mistakes in a matcher that would make its verdict the same for every gateway. */
#include "harness/match/match.h"

#include "harness/match/word.h"
#include "mocks/core/regex.h"
#include "src/base/spelling.h"

/* What a matcher will be applied to, as far as that is known beforehand. */
enum target {
    TARGET_TEXT = 1 << 0,
    TARGET_NUMBER = 1 << 1,
    TARGET_LIST = 1 << 2,
    TARGET_MAP = 1 << 3,
    TARGET_ANY = TARGET_TEXT | TARGET_NUMBER | TARGET_LIST | TARGET_MAP,
};

static const unsigned word_targets[WORD_NONE] = {
    [WORD_CONTAINS] = TARGET_TEXT | TARGET_LIST | TARGET_MAP,
    [WORD_LACKS] = TARGET_TEXT | TARGET_LIST | TARGET_MAP,
    [WORD_MATCHES] = TARGET_TEXT | TARGET_LIST | TARGET_MAP,
    [WORD_COUNT] = TARGET_LIST,
    [WORD_ABSENT] = TARGET_ANY,
    [WORD_EQUALS] = TARGET_ANY,
    [WORD_INCLUDES] = TARGET_LIST,
    [WORD_EACH] = TARGET_LIST,
    [WORD_ANY_OF] = TARGET_ANY,
    [WORD_AT_LEAST] = TARGET_NUMBER,
    [WORD_AT_MOST] = TARGET_NUMBER,
};

static bool check(const struct yamlx *matcher, enum target target, struct error *error);

static bool refuse(const struct yamlx *node, struct error *error, const char *message)
{
    return error_set_at(error, node->line, node->column, "%s", message);
}

static const char *target_name(enum target target)
{
    if (target == TARGET_TEXT)
        return "text";
    if (target == TARGET_NUMBER)
        return "a number";
    return target == TARGET_LIST ? "a list" : "a map";
}

static enum target target_of(const struct yamlx *node)
{
    static const enum target targets[JSON_NULL + 1] = {
        [JSON_OBJECT] = TARGET_MAP,     [JSON_ARRAY] = TARGET_LIST,  [JSON_STRING] = TARGET_TEXT,
        [JSON_INTEGER] = TARGET_NUMBER, [JSON_REAL] = TARGET_NUMBER,
    };
    return targets[yamlx_type(node)];
}

/* A capture that stands alone, whose type is not known until it has been inserted. */
static bool is_reference(const struct yamlx *node)
{
    struct span text = yamlx_span(node);
    return !node->inserted && span_starts_with(text, "${") && span_ends_with(text, "}");
}

static bool check_type(const struct yamlx *node, enum target target, struct error *error)
{
    if (target == TARGET_ANY || target == target_of(node) || is_reference(node))
        return true;
    return error_set_at(error, node->line, node->column,
                        "this can never fit: it is compared with %s%s", target_name(target),
                        target == TARGET_TEXT && node->size ? "; put it in quotes" : "");
}

static bool check_strings(const struct yamlx *operand, struct error *error)
{
    if (operand->inserted)
        return true;
    if (!operand->size && !operand->count)
        return refuse(operand, error, "this is empty, so it checks nothing");
    for (size_t i = 0; operand->kind == YAMLX_LIST && i < operand->count; i++) {
        if (!check_strings(operand->items[i], error))
            return false;
    }
    return operand->kind == YAMLX_LIST || shape_check(&shape_texts, operand, error);
}

/* A pattern that fits the empty text fits every text, unless it can look at what follows. */
static bool fits_everything(struct regex *regex, struct span pattern)
{
    static const char *const assertions[] = {"$", "\\z", "\\Z", "\\B", "(?!", "(?<", "(?(", "(*"};
    for (size_t i = 0; i < COUNT_OF(assertions); i++) {
        if (span_contains(pattern, assertions[i]))
            return false;
    }
    return regex_search(regex, span_of("")) == REGEX_FOUND;
}

static bool check_regex(const struct yamlx *operand, struct error *error)
{
    if (!shape_check(&shape_text, operand, error))
        return false;
    struct regex *regex = regex_new(yamlx_span(operand), error);
    if (!regex)
        return refuse(operand, error, error->message);
    bool vacuous = fits_everything(regex, yamlx_span(operand));
    regex_free(regex);
    return !vacuous || refuse(operand, error,
                              "this fits any text, so it checks nothing; anchor it with ^ and $");
}

static bool check_matchers(const struct yamlx *operand, enum target target, struct error *error)
{
    if (is_reference(operand))
        return true;
    if (operand->kind != YAMLX_LIST || !operand->count)
        return error_set_at(error, operand->line, operand->column,
                            "%s must be a list of one or more matchers", operand->key->text);
    for (size_t i = 0; i < operand->count; i++) {
        if (!check(operand->items[i], target, error))
            return false;
    }
    return true;
}

static bool check_count(const struct yamlx *matcher, struct error *error)
{
    if (matcher->count == 1 && span_is(yamlx_span(yamlx_get(matcher, "at_least")), "0"))
        return refuse(matcher, error, "every count is at least 0, so this checks nothing");
    return check(matcher, TARGET_NUMBER, error);
}

static bool check_operand(enum word word, const struct yamlx *operand, enum target target,
                          struct error *error)
{
    switch (word) {
    case WORD_CONTAINS:
    case WORD_LACKS:
        return check_strings(operand, error);
    case WORD_MATCHES:
        return check_regex(operand, error);
    case WORD_COUNT:
        return check_count(operand, error);
    case WORD_ABSENT:
        return shape_check(&shape_boolean, operand, error);
    case WORD_EQUALS:
        return check_type(operand, target, error);
    case WORD_INCLUDES:
        return check_matchers(operand, TARGET_ANY, error);
    case WORD_ANY_OF:
        return check_matchers(operand, target, error);
    case WORD_AT_LEAST:
    case WORD_AT_MOST:
        return check_type(operand, TARGET_NUMBER, error);
    case WORD_EACH:
    case WORD_NONE:
        break;
    }
    return check(operand, TARGET_ANY, error);
}

static bool refuse_word(const struct yamlx *key, enum target target, struct error *error)
{
    struct spelling spelling = {.typed = key->text};
    struct buf usable = {0};
    for (enum word word = 0; word < WORD_NONE; word++) {
        if (!(word_targets[word] & target))
            continue;
        spelling_consider(&spelling, word_names[word]);
        buf_printf(&usable, "%s%s", usable.size ? ", " : "", word_names[word]);
    }
    if (spelling.best)
        error_set_at(error, key->line, key->column, "unknown matcher \"%s\"; did you mean \"%s\"?",
                     key->text, spelling.best);
    else
        error_set_at(error, key->line, key->column, "\"%s\" is no matcher for %s; use one of: %s",
                     key->text, target_name(target), buf_text(&usable));
    buf_release(&usable);
    return false;
}

/*
 * Where any key could be data, a mistyped word would only look for a key that is never there, and
 * under `never` that passes. Words with near neighbours among real keys are left out.
 */
static bool is_mistyped_word(const char *key)
{
    static const enum word words[] = {WORD_CONTAINS, WORD_MATCHES, WORD_ABSENT, WORD_EQUALS};
    struct spelling spelling = {.typed = key};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        spelling_consider(&spelling, word_names[words[i]]);
    return spelling.best && spelling.distance == 1 && spelling.best[0] == key[0];
}

static bool check_map(const struct yamlx *map, enum target target, struct error *error)
{
    if (!map->count)
        return refuse(map, error,
                      "an empty map checks nothing; write {equals: {}} or {absent: false}");
    if (map->count > 1 && yamlx_type(yamlx_get(map, "absent")) == JSON_TRUE)
        return refuse(map, error, "this can never fit: what is absent fits no other matcher");
    for (size_t i = 0; i < map->count; i++) {
        const struct yamlx *operand = map->items[i];
        enum word word = word_of(yamlx_span(operand->key));
        if (!((word == WORD_NONE ? TARGET_MAP : word_targets[word]) & target) ||
            is_mistyped_word(operand->key->text))
            return refuse_word(operand->key, target, error);
        if (!check_operand(word, operand, target, error))
            return false;
    }
    return true;
}

static bool check(const struct yamlx *matcher, enum target target, struct error *error)
{
    if (matcher->inserted)
        return true;
    if (matcher->kind == YAMLX_MAP)
        return check_map(matcher, target, error);
    if (matcher->plain && !matcher->size)
        return refuse(matcher, error,
                      "a matcher is missing here; write null for null, and quote text that holds "
                      "a comma or #");
    for (size_t i = 0; i < matcher->count; i++) {
        if (!check(matcher->items[i], TARGET_ANY, error))
            return false;
    }
    return check_type(matcher, target, error);
}

static bool check_for_any(const struct yamlx *matcher, struct error *error)
{
    return check(matcher, TARGET_ANY, error);
}

static bool check_for_text(const struct yamlx *matcher, struct error *error)
{
    return check(matcher, TARGET_TEXT, error);
}

static bool check_for_list(const struct yamlx *matcher, struct error *error)
{
    return check(matcher, TARGET_LIST, error);
}

static bool check_for_map(const struct yamlx *matcher, struct error *error)
{
    return check(matcher, TARGET_MAP, error);
}

#define ANY_FORM                                                                                   \
    .scalars = SHAPE_TEXT | SHAPE_INTEGER | SHAPE_REAL | SHAPE_BOOLEAN | SHAPE_NULL,               \
    .items = &shape_any, .values = &shape_any

const struct shape match_shape = {ANY_FORM, .check = check_for_any};
const struct shape match_text_shape = {ANY_FORM, .check = check_for_text};
const struct shape match_count_shape = {ANY_FORM, .check = check_count};
const struct shape match_list_shape = {ANY_FORM, .check = check_for_list};
const struct shape match_map_shape = {ANY_FORM, .check = check_for_map};
