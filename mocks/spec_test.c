#include "mocks/agent/spec.h"
#include "mocks/llm/spec.h"

#include "mocks/x402/price.h"
#include "src/base/testkit.h"

/* `problem` is NULL if the text is to fit. */
static void assert_fit(const struct shape *shape, const char *text, const char *problem)
{
    struct error error = {0};
    struct yamlx *node = yamlx_parse(span_of(text), &error);
    assert_non_null(node);
    bool fits = shape_check(shape, node, &error);
    assert_contains(fits ? "it fits" : error.message, problem ? problem : "it fits");
    assert_true(fits || error.line);
    yamlx_free(node);
}

TEST(llm_replies_that_make_no_sense_are_refused)
{
    static const char *const cases[][2] = {
        {"Hello", NULL},
        {"[{call: a}, {call: b, with: '{', id: x}]", NULL},
        {"{text: [a, {wait_for: final}], then: error, message: Oops}", NULL},
        {"{status: 502, raw: <html>}", NULL},
        {"[]", "empty"},
        {"{with: {}}", "\"with\" needs \"call\""},
        {"{call: a, calls: [{call: b}]}", "cannot be used with"},
        {"{status: 429, text: a}", "\"text\" cannot be used with \"status\""},
        {"{message: Hello}", "the answer goes in"},
        {"{retry_after: 1}", "needs \"status\""},
        {"{then: close, finish: stop}", "cannot be used with"},
        {"{raw: a, then: garbage}", "after \"raw\""},
        {"{text: a, quirks: whole}", "needs \"call\" or \"calls\""},
        {"{call: a, quirks: [interleaved, no-index]}", "cannot be used with"},
        {"{usage: true}", "false or a map"},
        {"{chars_per_delta: 0}", "from 1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_fit(&llm_reply_shape, cases[i][0], cases[i][1]);
}

TEST(agents_that_make_no_sense_are_refused)
{
    static const char *const cases[][2] = {
        {"{kind: echo, dialect: 0.3, card: false}", NULL},
        {"{kind: payment, form: state, x402: 2}", NULL},
        {"{kind: echo, replies: [a]}", "unknown key"},
        {"{kind: script, replies: [{state: failed, chunks: [a, {message: b, wait_for: c}]}]}",
         NULL},
        {"{kind: script, replies: [{chunks: []}]}", "empty"},
        {"{kind: script, replies: [{chunks: [a], text: b}]}", "cannot be used with"},
        {"{kind: script, replies: [{chunks: [{text: a, then: close}]}]}", "cannot be used with"},
        {"{kind: script, replies: []}", "empty"},
        {"{kind: script, replies: [{as: message}]}", "needs \"text\""},
        {"{kind: script, replies: [{then: hang, text: a}]}", "cannot be used with"},
        {"{kind: script, replies: [{body: a, state: failed}]}", "cannot be used with"},
        {"{kind: script, replies: [{headers: {a: \"b\\nc: d\"}}]}", "cannot carry"},
        {"{kind: payment, form: state, x402: bindu}", "needs \"form: http-402\""},
        {"{kind: payment, form: http-402, out_of_band: true}", "has no task"},
        {"{kind: payment, form: state, price: 1 EUR}", "a price is"},
        {"{kind: replay, fixture: a, card: {name: b}}", "served unchanged"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_fit(&agent_shape, cases[i][0], cases[i][1]);
}

TEST(a_price_has_a_most_digits_on_each_side)
{
    int64_t amount;
    assert_true(price_parse(span_of("0.01 USDC"), &amount));
    assert_int_equal(amount, 10000);
    assert_true(price_parse(span_of("999999999999.999999 USDC"), &amount));
    assert_int_equal(amount, 999999999999999999);
    assert_false(price_parse(span_of("1000000000000 USDC"), &amount));
    assert_false(price_parse(span_of("1.0000001 USDC"), &amount));
    assert_false(price_parse(span_of("0 USDC"), &amount));
}

static bool collect(void *arg, const struct yamlx *condition, struct error *error)
{
    (void)error;
    buf_add(arg, yamlx_span(condition));
    return true;
}

TEST(conditions_are_found_but_not_in_the_users_data)
{
    struct error error;
    struct buf found = {0};
    struct yamlx *reply = yamlx_parse(span_of("{wait_for: a, text: [x, {wait_for: b}], chunks: "
                                              "[{wait_for: d}], with: {wait_for: c}}"),
                                      &error);
    assert_true(spec_check_conditions(reply, collect, &found, &error));
    assert_string_equal(buf_text(&found), "abd");
    buf_release(&found);
    yamlx_free(reply);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
