#include "mocks/core/form.h"

#include "src/base/testkit.h"

TEST(a_form_is_decoded_and_a_bad_escape_stays)
{
    static const char *const cases[][2] = {
        {"", "{}"},
        {"a=1&b=x+y", "{'a': '1', 'b': 'x y'}"},
        {"a%3Ab=caf%c3%A9%26%2B", "{'a:b': 'café&+'}"},
        {"a=1&a=2", "{'a': '2'}"},
        {"a=b=c&&d=", "{'a': 'b=c', 'd': ''}"},
        {"a=%zz%4", "{'a': '%zz%4'}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *form = form_decode(span_of(cases[i][0]));
        assert_json(form, cases[i][1]);
        json_decref(form);
    }
}

TEST(a_plus_in_a_path_is_no_space)
{
    json_t *segment = form_decode_segment(span_of("a+b%20c"));
    assert_json(segment, "'a+b c'");
    json_decref(segment);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
