#include "mocks/grpc/grpc.h"

#include "mocks/grpc/protobuf.h"
#include "src/base/crypto.h"
#include "src/base/utf8.h"
#include "src/net/url.h"

/* Clients refuse trailers past 8 KiB, and the message is in them twice, once with escapes. */
#define MAX_MESSAGE_BYTES 1024
#define MAX_TIMEOUT_DIGITS 8

static const char *const code_names[] = {
    "OK",
    "CANCELLED",
    "UNKNOWN",
    "INVALID_ARGUMENT",
    "DEADLINE_EXCEEDED",
    "NOT_FOUND",
    "ALREADY_EXISTS",
    "PERMISSION_DENIED",
    "RESOURCE_EXHAUSTED",
    "FAILED_PRECONDITION",
    "ABORTED",
    "OUT_OF_RANGE",
    "UNIMPLEMENTED",
    "INTERNAL",
    "UNAVAILABLE",
    "DATA_LOSS",
    "UNAUTHENTICATED",
};

const char *grpc_code_name(int64_t code)
{
    return code >= GRPC_OK && code <= GRPC_UNAUTHENTICATED ? code_names[code] : NULL;
}

enum grpc_code grpc_code_named(const char *name)
{
    for (enum grpc_code code = GRPC_OK; code <= GRPC_UNAUTHENTICATED; code++) {
        if (span_is(span_of(name), code_names[code]))
            return code;
    }
    return GRPC_UNKNOWN;
}

bool grpc_is_labelled(const struct headers *headers)
{
    return headers_have_media_type(headers, GRPC_MEDIA_TYPE) ||
           headers_have_media_type(headers, GRPC_MEDIA_TYPE "+proto");
}

/* Frames */

void grpc_add_frame(struct buf *out, struct span message)
{
    buf_add_char(out, 0);
    for (int shift = 24; shift >= 0; shift -= 8)
        buf_add_char(out, (char)(message.size >> shift));
    buf_add(out, message);
}

enum grpc_frame grpc_take_frame(struct span *bytes, size_t max_bytes, struct span *message,
                                struct error *error)
{
    const unsigned char *prefix = (const unsigned char *)bytes->data;
    size_t size = 0;
    if (bytes->size < GRPC_PREFIX_BYTES) {
        error_set(error, bytes->size ? "a message's prefix is cut short" : "there is no message");
        return GRPC_FRAME_PARTIAL;
    }
    for (size_t i = 1; i < GRPC_PREFIX_BYTES; i++)
        size = size << 8 | prefix[i];
    if (prefix[0] > 1) {
        error_set(error, "a message starts with the byte 0x%02x, not 0 or 1", prefix[0]);
        return GRPC_FRAME_INVALID;
    }
    if (prefix[0]) {
        error_set(error, "a message is compressed, and only the encoding identity is accepted");
        return GRPC_FRAME_COMPRESSED;
    }
    if (size > max_bytes) {
        error_set(error, "a message of %zu bytes is over the limit of %zu", size, max_bytes);
        return GRPC_FRAME_TOO_LARGE;
    }
    if (size > bytes->size - GRPC_PREFIX_BYTES) {
        error_set(error, "a message of %zu bytes is cut short after %zu", size,
                  bytes->size - GRPC_PREFIX_BYTES);
        return GRPC_FRAME_PARTIAL;
    }
    *message = span_slice(*bytes, GRPC_PREFIX_BYTES, GRPC_PREFIX_BYTES + size);
    *bytes = span_from(*bytes, GRPC_PREFIX_BYTES + size);
    return GRPC_FRAME_WHOLE;
}

/* The status */

/* HTTP/2 forbids a space at either end of a value. */
static void add_message(struct headers *trailers, struct span message)
{
    struct buf text = {0};
    for (size_t i = 0; i < message.size; i++) {
        unsigned char c = (unsigned char)message.data[i];
        bool is_inner_space = c == ' ' && i && i + 1 < message.size;
        buf_printf(&text, is_inner_space || (c > ' ' && c <= '~' && c != '%') ? "%c" : "%%%02X", c);
    }
    if (text.size)
        headers_add(trailers, "grpc-message", buf_text(&text));
    buf_release(&text);
}

/* The Python SDK raises an error unless the details repeat the code and the message exactly. */
void grpc_add_status(struct headers *trailers, const json_t *status)
{
    struct span message = utf8_clip(jsonx_span(jsonx_get(status, "message")), MAX_MESSAGE_BYTES);
    int64_t code = jsonx_integer(status, "code", GRPC_UNKNOWN);
    json_t *whole = json_pack("{sI so sO*}", "code", (json_int_t)code, "message",
                              jsonx_string(message), "details", jsonx_get(status, "details"));
    struct buf bytes = {0}, text = {0};
    struct error unfit;
    buf_add_integer(&text, code);
    headers_add(trailers, "grpc-status", buf_text(&text));
    add_message(trailers, message);
    if (json_array_size(jsonx_get(status, "details")) &&
        protobuf_write(&bytes, &protobuf_status, whole, PROTOBUF_DROP_STRANGERS, &unfit)) {
        buf_truncate(&text, 0);
        crypto_base64_encode(&text, buf_span(&bytes));
        buf_truncate(&text, strcspn(buf_text(&text), "="));
        headers_add(trailers, "grpc-status-details-bin", buf_text(&text));
    }
    buf_release(&text);
    buf_release(&bytes);
    json_decref(whole);
}

json_t *grpc_read_status(const struct headers *trailers, struct error *error)
{
    const char *given = headers_get(trailers, "grpc-status");
    int64_t code;
    if (!given) {
        error_set(error, "the call ended with no grpc-status");
        return NULL;
    }
    if (!span_to_integer(span_of(given), &code) || !grpc_code_name(code)) {
        error_set(error, "grpc-status is \"%s\", not a number from 0 to 16", given);
        return NULL;
    }
    struct buf message = {0};
    url_add_unescaped(&message, span_of(headers_get(trailers, "grpc-message")));
    json_t *status =
        json_pack("{si so}", "code", (int)code, "message", jsonx_string(buf_span(&message)));
    buf_release(&message);
    return status;
}

json_t *grpc_read_details(const char *text, struct error *error)
{
    struct buf bytes = {0};
    json_t *status = NULL;
    if (crypto_base64_decode(&bytes, span_of(text)))
        status = protobuf_read(&protobuf_status, buf_span(&bytes), NULL, error);
    else
        error_set(error, "it is not base64");
    buf_release(&bytes);
    return status;
}

bool grpc_read_timeout(const char *text, uint64_t *timeout_ms)
{
    static const struct {
        const char *unit;
        uint64_t times, per;
    } units[] = {{"H", 3600000, 1}, {"M", 60000, 1}, {"S", 1000, 1},
                 {"m", 1, 1},       {"u", 1, 1000},  {"n", 1, 1000000}};
    size_t digits = strspn(text, "0123456789");
    for (size_t i = 0; digits && digits <= MAX_TIMEOUT_DIGITS && i < COUNT_OF(units); i++) {
        if (!strcmp(text + digits, units[i].unit)) {
            *timeout_ms =
                (strtoull(text, NULL, 10) * units[i].times + units[i].per - 1) / units[i].per;
            return true;
        }
    }
    return false;
}
