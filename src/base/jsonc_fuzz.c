/*
 * JSON with comments, and the JSON reader and writer beneath it. A byte order mark and CRLF change
 * nothing. Stripping the comments leaves plain JSON and line numbers as they were. What is written
 * reads back equal.
 */
#include "src/base/jsonc.h"

#include "src/base/fuzz/testkit.h"

static void check_round_trip(const json_t *value, void (*write)(struct buf *, const json_t *))
{
    struct buf text = {0};
    struct error error;
    write(&text, value);
    json_t *again = jsonx_parse(buf_span(&text), &error);
    fuzz_require(again && jsonx_equal(value, again));
    json_decref(again);
    buf_release(&text);
}

static void check_only_blanked(struct span before, struct span after)
{
    fuzz_require(after.size == before.size);
    for (size_t i = 0; i < after.size; i++)
        fuzz_require(after.data[i] == before.data[i] ||
                     (after.data[i] == ' ' && before.data[i] != '\n'));
}

static bool read_file(struct span input, struct buf *log)
{
    struct buf text = {0};
    buf_add(&text, input);
    jsonc_blank_extras(&text);
    check_only_blanked(input, buf_span(&text));

    struct error error;
    json_t *plain = jsonx_parse(input, &error);
    fuzz_require(!plain || span_equal(input, buf_span(&text)));
    json_t *value = jsonx_parse(buf_span(&text), &error);
    bool accepted = value != NULL;
    if (accepted) {
        check_round_trip(value, jsonx_write);
        check_round_trip(value, jsonx_write_pretty);
        jsonx_write(log, value);
    } else {
        fuzz_require_error(&error, input);
    }
    json_decref(value);
    json_decref(plain);
    buf_release(&text);
    return accepted;
}

static bool run(struct span input)
{
    return fuzz_any_editor(read_file, input);
}

const struct fuzz_target fuzz_target = {
    .run = run,
    .files = FUZZ_LIST("fixtures/bindu-*/*-request.json"),
    .samples =
        FUZZ_LIST("// a\n{\n\t\"b\": [0.7, -1e-7, \"//,]\\\"\", /* é */],\n\t\"c\": {},\n}\n"),
    .words = FUZZ_LIST("//", "/*", "*/", ",", "\n", "\\ud800", "\\udc00", "\\u0000", "-0.0",
                       "18446744073709551616"),
};
