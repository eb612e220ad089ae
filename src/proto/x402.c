#include "src/proto/x402.h"

#include "src/base/crypto.h"

bool x402_is_extension(const char *uri)
{
    return span_is(span_of(uri), X402_EXTENSION_V0_1) || span_is(span_of(uri), X402_EXTENSION_V0_2);
}

bool x402_is_payment_header(const char *name)
{
    return span_is(span_of(name), X402_V1_PAYMENT_HEADER) ||
           span_is(span_of(name), X402_V2_PAYMENT_HEADER);
}

/* The object that a header holds in base64, or NULL. */
static json_t *decode_header(const json_t *headers, const char *name)
{
    struct buf text = {0};
    struct error ignored;
    json_t *value = NULL;

    if (crypto_base64_decode(&text, span_trim(jsonx_span(json_object_get(headers, name)))))
        value = jsonx_parse(buf_span(&text), &ignored);
    buf_release(&text);
    if (json_is_object(value))
        return value;
    json_decref(value);
    return NULL;
}

json_t *x402_read_demand(const json_t *headers, const json_t *body, const char **payment_header)
{
    json_t *terms = decode_header(headers, "payment-required");

    /* Terms in the body are version 1's, or Bindu's version 2, which is paid as version 1 is. */
    bool is_v2 = terms && jsonx_integer(terms, "x402Version", 2) >= 2;
    *payment_header = is_v2 ? X402_V2_PAYMENT_HEADER : X402_V1_PAYMENT_HEADER;

    if (!terms && (json_object_get(body, "x402Version") || json_object_get(body, "accepts")))
        terms = jsonx_share(body);
    return terms;
}

const char *x402_unpayable_402(const json_t *headers, const json_t *terms)
{
    if (terms)
        return jsonx_integer(terms, "x402Version", 1) > 2 ? "a version of x402 after 2" : NULL;

    struct span challenge = jsonx_span(json_object_get(headers, "www-authenticate")), scheme = {0};
    span_split(&challenge, ' ', &scheme);
    if (span_is_ignoring_case(scheme, "L402") || span_is_ignoring_case(scheme, "LSAT"))
        return "L402";
    return span_is_ignoring_case(scheme, "Payment") ? "HTTP Payment authentication" : NULL;
}

bool x402_is_bindu_demand(const json_t *terms)
{
    return span_starts_with(span_of(jsonx_text(terms, "agent.did")), "did:bindu:");
}

json_t *x402_read_receipt(const json_t *headers)
{
    json_t *receipt = decode_header(headers, "payment-response");
    return receipt ? receipt : decode_header(headers, "x-payment-response");
}

void x402_encode_payment(struct buf *out, const json_t *payment)
{
    struct buf text = {0};
    jsonx_write(&text, payment);
    crypto_base64_encode(out, buf_span(&text));
    buf_release(&text);
}

static const json_t *find_key(const struct a2a_reply *reply, const char *key)
{
    const json_t *places[] = {
        reply->status_metadata,
        json_object_get(reply->message, "metadata"),
        reply->metadata,
    };

    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const json_t *value = json_object_get(places[i], key);
        if (value && !json_is_null(value))
            return value;
    }
    return NULL;
}

static enum x402_status status_named(struct span name)
{
    static const struct {
        const char *name;
        enum x402_status status;
    } statuses[] = {
        {"payment-required", X402_REQUIRED}, {"payment-verified", X402_VERIFIED},
        {"payment-completed", X402_SETTLED}, {"payment-orphaned", X402_SETTLED},
        {"payment-failed", X402_FAILED},     {"payment-rejected", X402_FAILED},
    };

    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        if (span_is(name, statuses[i].name))
            return statuses[i].status;
    }
    return X402_UNSTATED;
}

struct x402_metadata x402_read_metadata(const struct a2a_reply *reply)
{
    const json_t *status = find_key(reply, "x402.payment.status");
    const json_t *receipts = find_key(reply, "x402.payment.receipts");

    return (struct x402_metadata){
        .status = status_named(jsonx_span(status)),
        .required = find_key(reply, "x402.payment.required"),
        .receipts = json_array_size(receipts) > 0 ? receipts : NULL,
        .error = jsonx_span(find_key(reply, "x402.payment.error")),
        .is_fresh = status != json_object_get(reply->metadata, "x402.payment.status") &&
                    !reply->repeats_status,
    };
}

/* The parser bounds the depth. */
static bool holds_terms(const json_t *value)
{
    const char *key;
    size_t i;
    json_t *inner;

    json_object_foreach ((json_t *)value, key, inner) {
        if (span_is(span_of(key), "x402Version") ||
            span_is(span_of(key), "x402.payment.required") || holds_terms(inner))
            return true;
    }
    json_array_foreach (value, i, inner) {
        if (holds_terms(inner))
            return true;
    }
    return false;
}

bool x402_is_embedded(const struct a2a_reply *reply, const char *extension)
{
    struct x402_metadata x402 = x402_read_metadata(reply);
    return x402.status == X402_REQUIRED && !x402.required &&
           (span_is(span_of(extension), X402_EXTENSION_V0_2) || holds_terms(reply->artifacts));
}

void x402_submit(json_t *metadata, const json_t *payment)
{
    json_object_set_new(metadata, "x402.payment.status", json_string("payment-submitted"));
    json_object_set_new(metadata, "x402.payment.payload", jsonx_share(payment));
}
