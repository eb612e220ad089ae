/*
 * A line of JSON Schema, and then a tool call's arguments as an LLM might write them. Mended
 * arguments are an object. A schema and its `not` never both refuse, and `anyOf` with `false`
 * changes no verdict.
 */
#include "src/plan/tools/arguments.h"

#include "src/base/fuzz/testkit.h"
#include "src/plan/mend.h"

enum verdict {
    VERDICT_PASSED,
    VERDICT_REFUSED,
    VERDICT_TOO_COSTLY,
};

/* Takes `schema`. */
static enum verdict judge(json_t *schema, const json_t *root, const json_t *arguments)
{
    struct error error;
    bool passed = arguments_check(schema, root, arguments, &error);
    json_decref(schema);
    if (passed)
        return VERDICT_PASSED;
    fuzz_require_error(&error, span_of(""));
    return span_starts_with(span_of(error.message), "checking ") ? VERDICT_TOO_COSTLY
                                                                 : VERDICT_REFUSED;
}

/* Only what surely breaks a schema is refused, so the verdicts must agree with logic. */
static bool check_logic(json_t *schema, json_t *arguments)
{
    enum verdict plain = judge(json_incref(schema), schema, arguments);
    if (plain == VERDICT_TOO_COSTLY)
        return false;
    enum verdict negated = judge(json_pack("{sO}", "not", schema), schema, arguments);
    enum verdict wrapped = judge(json_pack("{s[Ob]}", "anyOf", schema, false), schema, arguments);
    fuzz_require(plain == VERDICT_PASSED || negated != VERDICT_REFUSED);
    fuzz_require(wrapped == plain || wrapped == VERDICT_TOO_COSTLY);
    fuzz_require(judge(json_pack("{sO}", "const", arguments), schema, arguments) == VERDICT_PASSED);
    return plain == VERDICT_PASSED;
}

/* Returns what the text held. What is left for the provider is an object: that one, if it was. */
static json_t *check_mending(struct span sent)
{
    struct buf text = {0};
    struct error error;
    buf_add(&text, sent);
    json_t *held = mend_arguments(&text);
    json_t *mended = jsonx_parse(buf_span(&text), &error);
    fuzz_require(json_is_object(mended) && text.data[strspn(text.data, " \t\r\n")] == '{');
    fuzz_require(json_is_object(held) ? jsonx_equal(held, mended) : !json_object_size(mended));
    json_decref(mended);

    buf_truncate(&text, 0);
    buf_add(&text, sent);
    mend_name(&text);
    fuzz_require(text.size <= PLAN_TOOL_ID_MAX);
    fuzz_require(strspn(buf_text(&text), "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                         "0123456789_-") == text.size);
    buf_release(&text);
    return held;
}

static bool run(struct span input)
{
    struct span line = {0};
    struct error error;
    span_split(&input, '\n', &line);
    json_t *arguments = check_mending(input);
    json_t *schema = jsonx_parse(line, &error);
    bool passed = schema && check_logic(schema, arguments);
    json_decref(schema);
    json_decref(arguments);
    return passed;
}

const struct fuzz_target fuzz_target = {
    .run = run,
    .samples = FUZZ_LIST(
        "{\"type\":\"object\",\"required\":[\"a\"],\"additionalProperties\":false,\"properties\":"
        "{\"a\":{\"pattern\":\"^(é|b)+$\",\"maxLength\":3},\"n\":{\"multipleOf\":2,\"minimum\":1}}}"
        "\n{\"a\":\"éb\",\"n\":4}",
        "{\"$defs\":{\"l\":{\"items\":{\"$ref\":\"#/$defs/l\"},\"uniqueItems\":true}},"
        "\"patternProperties\":{\"^l\":{\"$ref\":\"#/$defs/l\"}},\"propertyNames\":{\"enum\":"
        "[\"l\"]}}\n{\"l\":[[],[1,0.5],null]}",
        "{\"if\":{\"minProperties\":1},\"then\":{\"oneOf\":[{\"not\":{}},true]},"
        "\"dependencies\":{\"a\":[\"b\"]},\"allOf\":[{\"contains\":{\"format\":\"x\"}}]}\n ",
        "{}\n {\"a\":1} ", "{}\n{\"a\":1}\f", "{}\n\xEF\xBB\xBF{}"),
    .words = FUZZ_LIST("\"$ref\":\"#\",", "\"anyOf\":[", "\"else\":", "\"prefixItems\":[",
                       "\"exclusiveMaximum\":", "\"const\":", "\"integer\"", "false", "1e308",
                       "-9223372036854775808", "\\u0000", "\f", "\xEF\xBB\xBF"),
};
