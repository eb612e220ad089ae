#include "harness/check/rules/card/canonical.h"

#include "harness/check/rules/card/card_form.h"
#include "src/base/testkit.h"

/* Takes `value`. `expected` has ' for ". */
static void assert_canonical(json_t *value, const char *expected)
{
    struct buf out = {0};
    canonical_write(&out, value);
    for (size_t i = 0; i < out.size; i++) {
        if (out.data[i] == '"')
            out.data[i] = '\'';
    }
    assert_string_equal(buf_text(&out), expected);
    buf_release(&out);
    json_decref(value);
}

TEST(numbers_are_written_as_in_ecmascript)
{
    assert_canonical(testkit_json("[0, -0.0, 4.50, -100, 1e20, 1e21, 0.000001, 1.5e-7, 5e-324, "
                                  "333333333.33333329, 9007199254740993]"),
                     "[0,0,4.5,-100,100000000000000000000,1e+21,0.000001,1.5e-7,5e-324,"
                     "333333333.3333333,9007199254740992]");
}

TEST(keys_sort_as_utf16_and_only_controls_are_escaped)
{
    assert_canonical(
        testkit_json("{'\uFB33': null, '\U0001F600': true, 'ab': '\\u001F\\n\\/', 'a': {}}"),
        "{'a':{},'ab':'\\u001f\\n/','\U0001F600':true,'\uFB33':null}");
}

TEST(signing_drops_defaults_but_not_what_is_required_or_explicit)
{
    json_t *card = testkit_json(
        "{'description': '', 'iconUrl': '', 'skills': [], 'signatures': [{}], 'own': 0,"
        " 'securitySchemes': {}, 'provider': null, 'capabilities': {'streaming': false,"
        " 'extensions': [{'uri': 'a:b', 'required': false, 'params': {'x': ''}}]}}");
    assert_canonical(card_form_for_signing(card, 0),
                     "{'capabilities':{'extensions':[{'params':{'x':''},'uri':'a:b'}],"
                     "'streaming':false},'description':'','iconUrl':'','own':0,'skills':[]}");
    assert_canonical(card_form_for_signing(card, SIGNING_DROP_UNKNOWN | SIGNING_DROP_EMPTY |
                                                     SIGNING_DROP_REQUIRED),
                     "{'capabilities':{'extensions':[{'uri':'a:b'}],'streaming':false}}");
    json_decref(card);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
