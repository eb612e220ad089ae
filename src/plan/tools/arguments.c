/* The keywords that apply subschemas: to members, to items, and to the value itself. */
#include <ctype.h>

#include "src/net/url.h"
#include "src/plan/tools/arguments_walk.h"

static enum fit check(struct walk *walk, const json_t *schema, const struct place *at);

/* Folds one more verdict into *fit. False once that is settled as no. */
static bool also(enum fit *fit, enum fit next)
{
    if (next < *fit)
        *fit = next;
    return *fit != FIT_NO;
}

/* A check whose failure is not yet a flaw. */
static enum fit trial(struct walk *walk, const json_t *schema, const struct place *at)
{
    walk->trials++;
    enum fit fit = check(walk, schema, at);
    walk->trials--;
    return fit;
}

/* How many of several trials surely passed, and how many may have. */
struct tally {
    int64_t sure;
    int64_t possible;
};

static void tally_add(struct tally *tally, enum fit fit)
{
    tally->sure += fit == FIT_YES;
    tally->possible += fit != FIT_NO;
}

static enum fit tally_within(struct tally tally, int64_t min, int64_t max)
{
    if (tally.possible < min || tally.sure > max)
        return FIT_NO;
    return tally.sure >= min && tally.possible <= max ? FIT_YES : FIT_UNSURE;
}

static enum fit check_member(struct walk *walk, const json_t *schema, const struct place *member)
{
    const json_t *own = json_object_get(json_object_get(schema, "properties"), member->key);
    enum fit fit = check(walk, own, member);
    bool declared = own != NULL;
    const char *pattern;
    json_t *patterned;
    json_object_foreach (json_object_get(schema, "patternProperties"), pattern, patterned) {
        if (fit == FIT_NO || !walk_spend(walk, 1))
            return FIT_NO;
        enum fit named = walk_search(walk, span_of(pattern), span_of(member->key));
        if (named == FIT_NO)
            continue;
        declared = true;
        also(&fit, named == FIT_YES ? check(walk, patterned, member) : FIT_UNSURE);
    }
    return declared ? fit : check(walk, json_object_get(schema, "additionalProperties"), member);
}

static enum fit check_name(struct walk *walk, const json_t *names, const struct place *member)
{
    if (!names)
        return FIT_YES;
    json_t *name = jsonx_string(span_of(member->key));
    enum fit fit = trial(walk, names, &(struct place){.value = name});
    json_decref(name);
    return fit == FIT_NO ? walk_refuse(walk, member, "must have a name that fits", names) : fit;
}

/* What the presence of one member demands of the object around it. */
static enum fit check_dependents(struct walk *walk, const json_t *schema,
                                 const struct place *member)
{
    static const char *const keywords[] = {"dependencies", "dependentRequired", "dependentSchemas"};
    enum fit fit = FIT_YES;
    for (size_t i = 0; i < COUNT_OF(keywords) && fit != FIT_NO; i++) {
        const json_t *demand = json_object_get(json_object_get(schema, keywords[i]), member->key);
        also(&fit, json_is_array(demand) ? walk_required(walk, demand, member->parent)
                                         : check(walk, demand, member->parent));
    }
    return fit;
}

static enum fit check_members(struct walk *walk, const json_t *schema, const struct place *at)
{
    enum fit fit = FIT_YES;
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)at->value, key, value) {
        struct place member = {value, at, key};
        if (!walk_spend_on_text(walk, span_of(key)) ||
            !also(&fit, check_member(walk, schema, &member)) ||
            !also(&fit, check_name(walk, json_object_get(schema, "propertyNames"), &member)) ||
            !also(&fit, check_dependents(walk, schema, &member)))
            return FIT_NO;
    }
    return fit;
}

static enum fit check_items(struct walk *walk, const json_t *schema, const struct place *at)
{
    const json_t *first = json_object_get(schema, "prefixItems");
    const json_t *rest = json_object_get(schema, "items");
    if (json_is_array(rest)) { /* as drafts before 2020-12 write it */
        first = rest;
        rest = json_object_get(schema, "additionalItems");
    }
    enum fit fit = FIT_YES;
    for (size_t i = 0; i < json_array_size(at->value); i++) {
        struct place item = {json_array_get(at->value, i), at, .index = i};
        const json_t *wanted = i < json_array_size(first) ? json_array_get(first, i) : rest;
        if (!walk_spend(walk, 1) || !also(&fit, check(walk, wanted, &item)))
            return FIT_NO;
    }
    return fit;
}

static enum fit check_contains(struct walk *walk, const json_t *schema, const struct place *at)
{
    const json_t *wanted = json_object_get(schema, "contains");
    if (!wanted || !json_is_array(at->value))
        return FIT_YES;
    struct tally tally = {0};
    for (size_t i = 0; i < json_array_size(at->value) && walk_spend(walk, 1); i++)
        tally_add(&tally, trial(walk, wanted, &(struct place){json_array_get(at->value, i)}));
    enum fit fit = tally_within(tally, jsonx_integer(schema, "minContains", 1),
                                jsonx_integer(schema, "maxContains", INT64_MAX));
    return fit == FIT_NO ? walk_refuse(walk, at, "has too few or too many items that fit", wanted)
                         : fit;
}

static enum fit check_all_of(struct walk *walk, const json_t *schema, const struct place *at)
{
    const json_t *all = json_object_get(schema, "allOf");
    enum fit fit = FIT_YES;
    for (size_t i = 0; i < json_array_size(all) && fit != FIT_NO; i++)
        also(&fit, check(walk, json_array_get(all, i), at));
    return fit;
}

static enum fit check_any_of(struct walk *walk, const json_t *schema, const struct place *at)
{
    const json_t *choices = json_object_get(schema, "anyOf");
    if (json_array_size(choices) == 0)
        return FIT_YES;
    struct tally tally = {0};
    for (size_t i = 0; i < json_array_size(choices) && !tally.sure && walk_spend(walk, 1); i++)
        tally_add(&tally, trial(walk, json_array_get(choices, i), at));
    enum fit fit = tally_within(tally, 1, INT64_MAX);
    return fit == FIT_NO ? walk_refuse(walk, at, "must fit at least one of", choices) : fit;
}

static enum fit check_one_of(struct walk *walk, const json_t *schema, const struct place *at)
{
    const json_t *choices = json_object_get(schema, "oneOf");
    if (json_array_size(choices) == 0)
        return FIT_YES;
    struct tally tally = {0};
    for (size_t i = 0; i < json_array_size(choices) && walk_spend(walk, 1); i++)
        tally_add(&tally, trial(walk, json_array_get(choices, i), at));
    enum fit fit = tally_within(tally, 1, 1);
    return fit == FIT_NO ? walk_refuse(walk, at, "must fit exactly one of", choices) : fit;
}

static enum fit check_not(struct walk *walk, const json_t *schema, const struct place *at)
{
    const json_t *banned = json_object_get(schema, "not");
    enum fit fit = banned ? trial(walk, banned, at) : FIT_NO;
    if (fit == FIT_YES)
        return walk_refuse(walk, at, "must not fit", banned);
    return fit == FIT_NO ? FIT_YES : FIT_UNSURE;
}

static enum fit check_condition(struct walk *walk, const json_t *schema, const struct place *at)
{
    const json_t *condition = json_object_get(schema, "if");
    if (!condition)
        return FIT_YES;
    enum fit fit = trial(walk, condition, at);
    if (fit == FIT_UNSURE)
        return fit;
    return check(walk, json_object_get(schema, fit == FIT_YES ? "then" : "else"), at);
}

/* One step of a JSON Pointer that stands in a URI's fragment. */
static const json_t *step_into(const json_t *parent, struct span escaped)
{
    struct buf plain = {0}, key = {0};
    url_add_unescaped(&plain, escaped);
    for (struct span token = buf_span(&plain); token.size > 0;) {
        if (span_skip(&token, "~1")) {
            buf_add_char(&key, '/');
        } else if (span_skip(&token, "~0")) {
            buf_add_char(&key, '~');
        } else {
            buf_add_char(&key, token.data[0]);
            token = span_from(token, 1);
        }
    }
    int64_t index;
    const json_t *child = json_is_array(parent) && span_to_integer(buf_span(&key), &index)
                              ? json_array_get(parent, (size_t)index)
                              : json_object_getn(parent, buf_text(&key), key.size);
    buf_release(&key);
    buf_release(&plain);
    return child;
}

/* NULL unless `reference` points at something in `root`. Nothing is ever fetched. */
static const json_t *resolve(const json_t *root, struct span reference)
{
    if (span_is(reference, "#"))
        return root;
    if (!span_skip(&reference, "#/") || reference.size == 0)
        return NULL;
    for (struct span token; root && span_split(&reference, '/', &token);)
        root = step_into(root, token);
    return root;
}

static enum fit check_reference(struct walk *walk, const json_t *schema, const struct place *at)
{
    struct span reference = jsonx_span(json_object_get(schema, "$ref"));
    if (!reference.data)
        return FIT_YES;
    const json_t *target =
        walk_spend_on_text(walk, reference) ? resolve(walk->root, reference) : NULL;
    return target ? check(walk, target, at) : FIT_UNSURE;
}

static bool has_unjudged_keyword(const json_t *schema)
{
    return json_object_get(schema, "unevaluatedProperties") ||
           json_object_get(schema, "unevaluatedItems") || json_object_get(schema, "$dynamicRef") ||
           json_object_get(schema, "$recursiveRef");
}

/* `schema` is NULL where a keyword is absent. */
static enum fit check(struct walk *walk, const json_t *schema, const struct place *at)
{
    static enum fit (*const parts[])(struct walk *, const json_t *, const struct place *) = {
        walk_plain_keywords, check_reference, check_members, check_items, check_contains,
        check_all_of,        check_any_of,    check_one_of,  check_not,   check_condition,
    };
    if (!schema)
        return FIT_YES;
    if (walk->depth == ARGUMENTS_MAX_DEPTH)
        walk->work_left = -1;
    if (!walk_spend(walk, 1))
        return FIT_NO;
    if (json_is_false(schema))
        return walk_refuse(walk, at, "is not allowed", NULL);
    if (!json_is_object(schema))
        return json_is_true(schema) ? FIT_YES : FIT_UNSURE;

    enum fit fit = has_unjudged_keyword(schema) ? FIT_UNSURE : FIT_YES;
    walk->depth++;
    for (size_t i = 0; i < COUNT_OF(parts) && fit != FIT_NO; i++)
        also(&fit, parts[i](walk, schema, at));
    walk->depth--;
    return fit;
}

bool arguments_check(const json_t *schema, const json_t *root, const json_t *arguments,
                     struct error *error)
{
    struct walk walk = {root, ARGUMENTS_MAX_WORK, .error = error};
    enum fit fit = check(&walk, schema, &(struct place){arguments, .key = "arguments"});
    if (walk.work_left < 0)
        return error_set(error,
                         "checking the arguments against inputSchema passes the limit of %d steps "
                         "or %d levels",
                         ARGUMENTS_MAX_WORK, ARGUMENTS_MAX_DEPTH);
    return fit != FIT_NO;
}
