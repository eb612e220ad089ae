#include "src/base/shape.h"
#include "src/base/testkit.h"

static const struct shape colour = {.words = (const char *const[]){"red", "green", NULL}};
static const struct shape lamp = {.fields = (const struct shape_field[]){
                                      {"colour", &colour, "its light", .required = true},
                                      {"names", &shape_texts, "what it is called"},
                                      {"watts", &shape_count, "its power"},
                                      {0},
                                  }};
static const struct shape thing = {
    .tag = "kind",
    .variants = (const struct shape_field[]){{"lamp", &lamp, "a lamp"}, {0}},
};

/* The message for `yaml`, or "fine". */
static const char *verdict(const char *yaml)
{
    static struct error error;
    struct yamlx *root = yamlx_parse(span_of(yaml), &error);
    bool fine = shape_check(&thing, root, &error);
    yamlx_free(root);
    if (fine)
        return "fine";
    error_in_file(&error, "f");
    return error.message;
}

TEST(each_allowed_form_passes)
{
    assert_string_equal(verdict("{kind: lamp, colour: red, names: a, watts: 0}"), "fine");
    assert_string_equal(verdict("{kind: lamp, colour: red, names: [a, b]}"), "fine");
}

TEST(a_near_miss_gets_a_suggestion_and_a_far_one_the_list)
{
    assert_string_equal(verdict("{kind: lamp, color: red}"),
                        "f:1:14: unknown key \"color\"; did you mean \"colour\"?");
    assert_contains(verdict("{kind: lamp, colour: purple}"), "expected one of: red, green");
    assert_contains(verdict("{kind: lmap}"), "did you mean \"lamp\"?");
}

TEST(what_is_missing_is_named)
{
    assert_contains(verdict("{kind: lamp}"), "\"colour\" is missing (its light)");
    assert_contains(verdict("{colour: red}"), "needs a \"kind\"");
}

TEST(a_wrong_type_or_size_says_what_is_wanted)
{
    assert_contains(verdict("{kind: lamp, colour: red, names: [5]}"), "put it in quotes");
    assert_contains(verdict("{kind: lamp, colour: red, watts: 1.5}"), "a whole number");
    assert_contains(verdict("{kind: lamp, colour: red, watts: -1}"), "must be from 0 to");
    assert_contains(verdict("[]"), "must be a map");
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
