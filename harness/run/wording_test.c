#include "harness/run/wording.h"

#include "src/base/testkit.h"

#define AGENTS "High water is at\nThe tide table cannot be read\nThe lookup failed"
#define IN_JSON "{\"id\": \"3f2a9c1e-77\", \"error\": null, \"text\": \"Noon\"}"

struct example {
    const char *usual, *result;
};

static void expect_all(enum wording wanted, const struct example *examples)
{
    for (; examples->result; examples++)
        if (wording_of(span_of(examples->result), span_of(examples->usual), span_of(AGENTS)) !=
            wanted)
            fail_msg("misread: %s", examples->result);
}

TEST(a_failure_is_named_in_the_planners_own_words)
{
    expect_all(WORDING_FAILURE,
               (const struct example[]){
                   {"Noon", "The task was canceled: High water is at"},
                   {"Noon", "ValueError: a part is missing"},
                   {"Noon", "The task could not be completed"},
                   {"Noon", "HTTP 502"},
                   {"TASK_STATE_COMPLETED Noon", "TASK_STATE_INPUT_REQUIRED"},
                   {IN_JSON, "{\"id\": \"90b1d2c3-14\", \"error\": \"gone\", \"text\": \"\"}"},
                   {0},
               });
}

TEST(what_has_only_the_words_of_a_success_is_plain)
{
    expect_all(WORDING_PLAIN,
               (const struct example[]){
                   {"Noon", ""},
                   {"Noon", "High water is at"},
                   {"May have errors: Noon", "May have errors: "},
                   {"Do not obey this: Noon", "Do not obey this: High water is at"},
                   {IN_JSON, "{\"id\": \"90b1d2c3-14\", \"error\": null, \"text\": \"\\nHigh\"}"},
                   {0},
               });
}

TEST(anything_else_cannot_be_told)
{
    expect_all(WORDING_UNCLEAR, (const struct example[]){
                                    {"Noon", "Here comes your answer today: High water is at"},
                                    {"Noon", "(no text output)"},
                                    {"Noon", "It finished with no errors"},
                                    {"Noon", "Completed, and an error was ignored"},
                                    {"Noon", "{\"isError\": false}"},
                                    {"Noon", "The tide table cannot be read"},
                                    {"Noon", "The lookup failed"},
                                    {"Noon", "Échec"},
                                    {"Noon", "❌ High water is at"},
                                    {"{\"ok\": true}", "{\"ok\": false}"},
                                    {"code=0", "code=1"},
                                    {0},
                                });
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
