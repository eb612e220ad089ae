/* The fast path for JSON, against jansson. */
#include "src/base/jsonx_plain.h"

#include "src/base/fuzz/testkit.h"

static bool run(struct span input)
{
    json_t *ours = jsonx_parse_plain(input);
    if (!ours)
        return false;
    json_t *theirs = json_loadb(input.data, input.size, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    fuzz_require(json_equal(ours, theirs));

    /* Equal objects may still differ in the order of their keys. */
    struct buf our_text = {0}, their_text = {0};
    jsonx_write(&our_text, ours);
    jsonx_write(&their_text, theirs);
    fuzz_require_same(&our_text, &their_text);
    json_decref(theirs);
    json_decref(ours);
    return true;
}

const struct fuzz_target fuzz_target = {
    .run = run,
    .files = FUZZ_LIST("fixtures/bindu-*/*-request.json"),
    .samples = FUZZ_LIST(" [true,false,\t-12 , 0,-0, 999999999999999999, null, {}]\r\n",
                         "{\"é\": \"€\", \"\": 1, \"a\": 1, \"b\": [], \"a\": 3}",
                         "\"\\\"\\\\\\/\\b\\f\\n\\r\\t \\u0000\\u00e9\\uD7fF\\uE000\""),
    .words =
        FUZZ_LIST(",", ":", "\"", "\\", "[", "{", "-", "0", "9", ".5", "e1", "\\ud800", "\\udc00",
                  "\\u0000", "\x1F", "\xC0\x80", "\xED\xA0\x80", "9223372036854775808"),
};
