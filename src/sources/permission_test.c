#include "src/sources/permission.h"

#include <string.h>

#include "src/base/testkit.h"

static bool read_rules(struct permissions *permissions, const char *yaml, struct error *error)
{
    struct yamlx *node = yamlx_parse(span_of(yaml), error);
    assert_non_null(node);
    *permissions = (struct permissions){0};
    bool ok = permissions_read(permissions, node, error);
    yamlx_free(node);
    return ok;
}

static bool allows(const char *yaml, const char *name)
{
    struct permissions permissions;
    struct error error;
    assert_true(read_rules(&permissions, yaml, &error));
    bool allowed = permissions_allow(&permissions, "recipe", name);
    permissions_release(&permissions);
    return allowed;
}

static bool matches(const char *pattern, const char *name)
{
    char *yaml = buf_format("recipe: {'%s': deny}", pattern);
    bool matched = !allows(yaml, name);
    free(yaml);
    return matched;
}

TEST(only_deny_under_the_right_key_refuses)
{
    assert_true(allows("", "a"));
    assert_true(allows("recipe:", "a"));
    assert_true(allows("recipe: ask", "a"));
    assert_true(allows("agent_call: deny", "a"));
    assert_false(allows("recipe: deny", "a/b"));
}

TEST(a_pattern_matches_the_whole_name)
{
    assert_true(matches("a.b", "a.b"));
    assert_false(matches("a.b", "axb"));
    assert_false(matches("a", "ab"));
    assert_false(matches("b", "ab"));
    assert_true(matches("a-*", "a-"));
    assert_true(matches("*-b-*", "a-b-b-c"));
    assert_false(matches("a*", "a/b"));
    assert_false(matches("a*", "a:b"));
    assert_true(matches("a**", "a/b:c"));
    assert_true(matches("caf?", "café"));
    assert_false(matches("caf??", "café"));
    assert_false(matches("caf*??", "café"));
}

TEST(the_most_specific_rule_wins_and_then_the_earlier)
{
    assert_true(allows("recipe: {'*': deny, 'a*': allow}", "ab"));
    assert_true(allows("recipe: {'a*': deny, ab: allow}", "ab"));
    assert_true(allows("recipe: {'abc**': deny, 'a*': allow}", "abc"));
    assert_false(allows("recipe: {'a*': deny, '*b': allow}", "ab"));
    assert_true(allows("recipe: {'*b': allow, 'a*': deny}", "ab"));
}

TEST(a_pattern_that_would_make_a_matcher_backtrack_ends)
{
    char name[1001] = {0};
    memset(name, 'a', sizeof name - 1);
    assert_false(matches("*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*b", name));
}

TEST(a_mistyped_action_is_an_error_and_not_an_allow)
{
    struct permissions permissions;
    struct error error;
    assert_false(read_rules(&permissions, "recipe:\n  a: deny\n  b: denied", &error));
    assert_int_equal(error.line, 3);
    assert_contains(error.message, "allow, deny or ask");
    permissions_release(&permissions);
    assert_false(read_rules(&permissions, "deny", &error));
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
