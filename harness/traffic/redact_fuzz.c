/*
 * Any traffic, with a known token planted in it under a few layers of encoding. The token is
 * removed, and a JSON object is still JSON afterwards.
 */
#include "harness/traffic/redact.h"

#include <ctype.h>

#include "src/base/crypto.h"
#include "src/base/fuzz/testkit.h"

#define TOKEN "Zq7/pl+nted=\"0x9-K2"
#define MAX_LAYERS 3

enum encoding {
    AS_JSON,
    AS_UNICODE,
    AS_PERCENT,
    AS_HTML,
    AS_BASE64,
    ENCODING_COUNT
};

static void encode(enum encoding encoding, struct buf *text)
{
    static const char *const formats[] = {
        [AS_UNICODE] = "\\u00", [AS_PERCENT] = "%", [AS_HTML] = "&#x"};
    struct buf out = {0};
    if (encoding == AS_JSON) {
        buf_add_text(&out, "{\"said\":");
        jsonx_write_string(&out, buf_span(text));
        buf_add_char(&out, '}');
    } else if (encoding == AS_BASE64) {
        crypto_base64_encode(&out, buf_span(text));
    }
    for (size_t i = 0; encoding != AS_JSON && encoding != AS_BASE64 && i < text->size; i++) {
        unsigned char c = (unsigned char)text->data[i];
        if (isalnum(c))
            buf_add_char(&out, (char)c);
        else
            buf_printf(&out, "%s%02x%s", formats[encoding], c, encoding == AS_HTML ? ";" : "");
    }
    buf_release(text);
    *text = out;
}

static void check_planted(struct redactor *redactor, struct span input)
{
    uint64_t random;
    memcpy(&random, crypto_sha256(input).bytes, sizeof random);
    struct buf planted = {0}, text = {0}, clean = {0};
    buf_add_text(&planted, TOKEN);
    for (size_t layers = fuzz_random(&random, MAX_LAYERS + 1); layers > 0; layers--)
        encode((enum encoding)fuzz_random(&random, ENCODING_COUNT), &planted);

    size_t at = fuzz_random(&random, input.size + 1);
    buf_add(&text, span_slice(input, 0, at));
    buf_printf(&text, " \n %s \n ", buf_text(&planted));
    buf_add(&text, span_from(input, at));
    redactor_add_clean(redactor, buf_span(&text), &clean);
    fuzz_require(!span_contains(buf_span(&clean), buf_text(&planted)));
    buf_release(&planted);
    buf_release(&text);
    buf_release(&clean);
}

static bool run(struct span input)
{
    struct redactor *redactor = redactor_new();
    redactor_learn_secret(redactor, span_of(TOKEN), REDACTED);
    check_planted(redactor, input);

    struct buf clean = {0};
    redactor_learn_request(redactor, "/", &(struct headers){0}, input);
    redactor_add_clean(redactor, input, &clean);
    struct error error;
    json_t *before = jsonx_parse(input, &error), *after = jsonx_parse(buf_span(&clean), &error);
    fuzz_require(after || !json_is_object(before));
    bool found = !span_equal(input, buf_span(&clean));
    json_decref(before);
    json_decref(after);
    buf_release(&clean);
    redactor_free(redactor);
    return found;
}

const struct fuzz_target fuzz_target = {
    .run = run,
    .files = FUZZ_LIST("fixtures/bindu-paywall/*-re*.json"),
    .samples = FUZZ_LIST(
        "{\"credentials\":{\"a\":[\"b\"]},\"t\":\"{\\\"password\\\":1234} TOKEN='x' a://u:p@h\"}",
        "{\"u\":\"/?code=a1b2c3d4&n=%3Ftoken%3Dx\",\"f\":\"REJfUEFTU1dPUkQ9c2VzYW1lCg==\"}",
        "{\"k\":\"-----BEGIN PRIVATE KEY-----\\nMHcC\\n-----END\",\"x402.payment.payload\":{}}",
        "data: {\"delta\":\"sk-0a1b\"}\n\ndata: {\"delta\":\"2c3d4e5f6a7b\"}\n\n"),
    .words = FUZZ_LIST("\"password\":", "token=", "Bearer ", "://", "@", "\\\"", "\\\\", "\\u0022",
                       "%22", "&quot;", "\ndata: ", "\"delta\":", "sk-0a1b2c3d4e5f6a7b"),
};
