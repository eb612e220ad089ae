#include "harness/match/text.h"

#include "mocks/core/regex.h"

/* Called with each string inside a value; true ends the search. */
typedef bool string_test(const struct subject *string, void *arg);

static bool any_string(const struct subject *subject, string_test *test, void *arg)
{
    if (json_is_string(subject->value))
        return test(subject, arg);
    for (size_t i = 0; i < json_array_size(subject->value); i++) {
        struct subject item = subject_item(subject, i);
        if (any_string(&item, test, arg))
            return true;
    }
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)subject->value, key, value) {
        struct subject member = {value, NULL, subject, key, 0, subject->mismatch, subject->doubt};
        if (any_string(&member, test, arg))
            return true;
    }
    return false;
}

static bool can_hold_text(const struct yamlx *node, const struct subject *subject)
{
    return json_is_array(subject->value) || json_is_object(subject->value) ||
           subject_has_type(JSON_STRING, node, subject);
}

static bool holds(const struct subject *string, void *node)
{
    return span_find(jsonx_span(string->value), yamlx_span(node)) != SPAN_NOT_FOUND;
}

static bool holds_forbidden(const struct subject *string, void *node)
{
    return holds(string, node) &&
           !subject_fail_about_text(node, string, "found, and must not be", true);
}

bool text_contains(const struct yamlx *node, const struct subject *subject, bool wanted)
{
    if (!can_hold_text(node, subject))
        return false;
    if (!node->size && !node->count)
        return subject_cannot_judge(node, subject, "is empty, so it checks nothing");
    if (node->kind == YAMLX_MAP)
        return subject_cannot_judge(node, subject, "is a map, where text is needed");
    for (size_t i = 0; i < node->count; i++) {
        if (!text_contains(node->items[i], subject, wanted))
            return false;
    }
    if (node->kind == YAMLX_LIST)
        return true;
    if (!wanted)
        return !any_string(subject, holds_forbidden, (void *)node);
    return any_string(subject, holds, (void *)node) ||
           subject_fail_about_text(node, subject, "not found", false);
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

bool text_matches(const struct yamlx *node, const struct subject *subject)
{
    if (!can_hold_text(node, subject))
        return false;
    if (!node->size)
        return subject_cannot_judge(node, subject, "is empty, so it checks nothing");
    struct error error;
    struct search search = {regex_new(yamlx_span(node), &error), REGEX_NOT_FOUND};
    if (!search.regex)
        return subject_cannot_judge(node, subject, error.message);
    any_string(subject, ends_search, &search);
    regex_free(search.regex);
    if (search.result == REGEX_GAVE_UP)
        return subject_cannot_judge(node, subject,
                                    "the regular expression backtracks too much on this text");
    return search.result == REGEX_FOUND || subject_fail(node, subject, "does not match");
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
