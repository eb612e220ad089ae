#include "src/base/options.h"

#include "src/base/testkit.h"

static struct {
    bool fast;
    int64_t jobs;
    double scale;
    const char *name;
    struct arguments operands;
    struct error error;
} got;

static bool parse(char **argv)
{
    const struct option_spec options[] = {
        {"fail-fast", NULL, "", .flag = &got.fast},
        {"jobs", "N", "", .integer = &got.jobs, .min = 1, .max = 64},
        {"scale", "X", "", .real = &got.scale, .min = 0.5, .max = 2},
        {"name", "TEXT", "", .text = &got.name},
        {0},
    };
    const struct command_line line = {.options = options, .operands = &got.operands};
    int argc = 0;
    while (argv[argc])
        argc++;
    bool helped;
    return options_read(&line, argc, argv, &helped, &got.error);
}

#define PARSE(...) parse((char *[]){"command", __VA_ARGS__, NULL})

TEST(options_and_operands_mix_until_two_dashes)
{
    assert_true(PARSE("a", "--jobs=64", "--name", "--x=y", "--scale", "0.5", "--", "--fail-fast"));
    assert_int_equal(got.jobs, 64);
    assert_true(got.scale == 0.5);
    assert_string_equal(got.name, "--x=y");
    assert_false(got.fast);
    assert_int_equal(got.operands.count, 2);
    assert_string_equal(got.operands.items[1], "--fail-fast");
    free(got.operands.items);
}

TEST(a_bad_value_is_refused)
{
    static char *const bad[] = {"--jobs=0",   "--jobs=65",   "--jobs=1.5", "--jobs=",      "--jobs",
                                "--scale=1x", "--scale=nan", "--scale=",   "--fail-fast=1"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(PARSE(bad[i]));
}

TEST(the_first_mistake_is_reported_and_later_options_are_still_read)
{
    assert_false(PARSE("--job=2", "--other", "--name=late"));
    assert_string_equal(got.error.message, "unknown option --job; did you mean --jobs?");
    assert_string_equal(got.name, "late");
    assert_false(PARSE("--fail"));
    assert_contains(got.error.message, "did you mean --fail-fast?");
}

static void assert_described(struct option_spec option, const char *wanted)
{
    char *text = options_describe(&option);
    assert_string_equal(text, wanted);
    free(text);
}

TEST(help_takes_bounds_and_repetition_from_the_table)
{
    assert_described((struct option_spec){"a", NULL, "Does", .flag = &got.fast}, "Does");
    assert_described((struct option_spec){"a", "X", "Does", .list = &got.operands},
                     "Does (repeatable)");
    assert_described((struct option_spec){"a", "X", "Does", .text = &got.name, .by_default = "b"},
                     "Does (default: b)");
    assert_described((struct option_spec){"a", "X", "Does", .real = &got.scale, .min = 0.01,
                                          .max = UINT32_MAX, .by_default = "1"},
                     "Does (0.01 to 4294967295; default: 1)");
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
