#include "mocks/core/body.h"

#include "src/base/testkit.h"

/* `flaw` is NULL if the text is to be accepted. */
static void assert_verdict(const char *text, const char *flaw)
{
    struct http_request request = {0};
    struct error error;
    buf_add_text(&request.body, text);
    json_t *value = body_parse(&request, &error);
    assert_int_equal(!value, flaw != NULL);
    if (flaw)
        assert_contains(error.message, flaw);
    json_decref(value);
    buf_release(&request.body);
}

TEST(a_refusal_names_the_cause_and_its_place)
{
    char deep[2 * (JSONX_MAX_DEPTH + 1) + 1] = {0};
    memset(deep, '[', JSONX_MAX_DEPTH + 1);
    memset(deep + JSONX_MAX_DEPTH + 1, ']', JSONX_MAX_DEPTH + 1);
    assert_verdict(deep, "the body is not JSON: nested more than 128 levels deep");
    assert_verdict("", "the body is not JSON: it is empty");
    assert_verdict("{\n\"a\": \"\xff\"}", "line 2, column 6: unable to decode byte 0xff");
}

TEST(values_are_limited_and_text_is_not_taken_for_them)
{
    struct buf text = {0};
    buf_add_text(&text, "[[ ], {\"a\": \"\\\",[{,\"}");
    for (int count = 4; count < MOCK_MAX_REQUEST_VALUES; count++)
        buf_add_text(&text, ",null");
    buf_add_char(&text, ']');
    assert_verdict(buf_text(&text), NULL);
    buf_truncate(&text, text.size - 1);
    buf_add_text(&text, ",null]");
    assert_verdict(buf_text(&text), "the body has over 500000 JSON values");
    buf_release(&text);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
