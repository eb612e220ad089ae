#include "src/sources/permission.h"

#include <limits.h>
#include <string.h>

#include "src/base/utf8.h"

struct permission_rule {
    char *key;
    char *pattern;
    bool allow;
};

static void append(struct permissions *permissions, const char *key, const char *pattern,
                   bool allow)
{
    permissions->rules =
        mem_grow(permissions->rules, permissions->count, sizeof *permissions->rules);
    permissions->rules[permissions->count++] =
        (struct permission_rule){mem_strdup(key), mem_strdup(pattern), allow};
}

static bool add_rule(struct permissions *permissions, const char *key, const char *pattern,
                     const struct yamlx *action, struct error *error)
{
    struct span word = yamlx_span(action);
    bool allow = span_is(word, "allow") || span_is(word, "ask");
    if (!allow && !span_is(word, "deny"))
        return error_set_at(error, action->line, action->column,
                            "permission.%s: expected allow, deny or ask", key);
    append(permissions, key, pattern, allow);
    return true;
}

static bool add_rules(struct permissions *permissions, const struct yamlx *rules,
                      struct error *error)
{
    const char *key = rules->key->text;
    if (rules->kind != YAMLX_MAP)
        return yamlx_type(rules) == JSON_NULL || add_rule(permissions, key, "*", rules, error);
    for (size_t i = 0; i < rules->count; i++) {
        if (!add_rule(permissions, key, rules->items[i]->key->text, rules->items[i], error))
            return false;
    }
    return true;
}

bool permissions_read(struct permissions *permissions, const struct yamlx *node,
                      struct error *error)
{
    if (!node || yamlx_type(node) == JSON_NULL)
        return true;
    if (node->kind != YAMLX_MAP)
        return error_set_at(error, node->line, node->column,
                            "permission: expected a map, such as {recipe: deny}");
    for (size_t i = 0; i < node->count; i++) {
        if (!add_rules(permissions, node->items[i], error))
            return false;
    }
    return true;
}

struct permissions permissions_copy(const struct permissions *permissions)
{
    struct permissions copy = {0};
    for (size_t i = 0; i < permissions->count; i++) {
        const struct permission_rule *rule = &permissions->rules[i];
        append(&copy, rule->key, rule->pattern, rule->allow);
    }
    return copy;
}

void permissions_release(struct permissions *permissions)
{
    for (size_t i = 0; i < permissions->count; i++) {
        free(permissions->rules[i].key);
        free(permissions->rules[i].pattern);
    }
    free(permissions->rules);
    *permissions = (struct permissions){0};
}

/*
 * Matching never backtracks. reach[i] says whether the pattern so far can match the first i bytes
 * of the name, and each piece of the pattern updates it in one pass.
 */
static void reach_over_run(bool *reach, struct span name, bool any_character)
{
    for (size_t i = 0; i < name.size; i++) {
        if (reach[i] && (any_character || (name.data[i] != '/' && name.data[i] != ':')))
            reach[i + 1] = true;
    }
}

static void reach_over_character(bool *reach, struct span name, uint32_t wanted)
{
    reach[name.size] = false;
    for (size_t i = name.size; i-- > 0;) {
        struct span rest = span_from(name, i);
        uint32_t found = utf8_next(&rest);
        if (reach[i] && found != UTF8_INVALID && (wanted == '?' || wanted == found))
            reach[name.size - rest.size] = true;
        reach[i] = false;
    }
}

static bool matches(struct span pattern, struct span name)
{
    if (span_is(pattern, "*"))
        return true;
    bool *reach = mem_alloc(name.size + 1);
    reach[0] = true;
    while (pattern.size) {
        if (span_skip(&pattern, "*"))
            reach_over_run(reach, name, span_skip(&pattern, "*"));
        else
            reach_over_character(reach, name, utf8_next(&pattern));
    }
    bool matched = reach[name.size];
    free(reach);
    return matched;
}

/* Bindu's scores, so that its rules decide the same way here. */
static long specificity(struct span pattern)
{
    if (span_is(pattern, "*"))
        return -101;
    return (long)utf8_length(pattern) - (span_contains(pattern, "*") ? 1 : 0) -
           (span_contains(pattern, "**") ? 10 : 0);
}

bool permissions_allow(const struct permissions *permissions, const char *key, const char *name)
{
    bool allow = true;
    long best = LONG_MIN;
    for (size_t i = 0; i < permissions->count; i++) {
        const struct permission_rule *rule = &permissions->rules[i];
        struct span pattern = span_of(rule->pattern);
        long score = specificity(pattern);
        if (score > best && !strcmp(rule->key, key) && matches(pattern, span_of(name))) {
            best = score;
            allow = rule->allow;
        }
    }
    return allow;
}

bool permissions_deny_all(const struct permissions *permissions, const char *key)
{
    bool denied = false;
    for (size_t i = 0; i < permissions->count; i++) {
        const struct permission_rule *rule = &permissions->rules[i];
        if (strcmp(rule->key, key) != 0)
            continue;
        if (rule->allow)
            return false;
        denied = denied || !strcmp(rule->pattern, "*");
    }
    return denied;
}
