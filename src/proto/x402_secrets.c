#include "src/proto/x402_secrets.h"

#include <ctype.h>
#include <string.h>

#include "src/base/crypto.h"
#include "src/base/jsonx_exact.h"
#include "src/proto/x402.h"

void x402_secrets_release(struct x402_secrets *secrets)
{
    for (size_t i = 0; i < secrets->count; i++)
        buf_release(&secrets->patterns[i]);
    free(secrets->patterns);
    *secrets = (struct x402_secrets){0};
}

static struct buf lower_case(struct span text)
{
    struct buf lower = {0};
    buf_add(&lower, text);
    for (size_t i = 0; i < lower.size; i++)
        lower.data[i] = (char)tolower((unsigned char)lower.data[i]);
    return lower;
}

static void add_pattern(struct x402_secrets *secrets, struct span text)
{
    if (text.size < X402_MIN_SECRET_BYTES)
        return;
    secrets->patterns = mem_grow(secrets->patterns, secrets->count, sizeof *secrets->patterns);
    secrets->patterns[secrets->count++] = lower_case(text);
}

/* Inside base64 a text reads in one of three ways, by where it falls in a group of three bytes. */
static void add_base64_patterns(struct x402_secrets *secrets, struct span text)
{
    for (size_t skip = 0; skip < 3; skip++) {
        struct span rest = span_from(text, skip);
        struct buf encoded = {0};
        crypto_base64_encode(&encoded, span_slice(rest, 0, rest.size - rest.size % 3));
        add_pattern(secrets, buf_span(&encoded));
        buf_release(&encoded);
    }
}

static bool is_public(const char *key)
{
    static const char *const keys[] = {
        "from",   "to",    "value",   "validAfter", "validBefore", "deadline",
        "amount", "token", "spender", "scheme",     "network",
    };

    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (strcmp(key, keys[i]) == 0)
            return true;
    }
    return false;
}

static size_t add_strings(struct x402_secrets *secrets, const json_t *value)
{
    struct span text = jsonx_span(value);
    if (text.size >= X402_MIN_SECRET_BYTES) {
        add_pattern(secrets, text);
        add_base64_patterns(secrets, text);
        if (span_skip(&text, "0x"))
            add_pattern(secrets, text);
        return 1;
    }

    size_t count = 0;
    for (size_t i = 0; i < json_array_size(value); i++)
        count += add_strings(secrets, json_array_get(value, i));

    const char *key;
    json_t *member;
    json_object_foreach ((json_t *)value, key, member) {
        if (!is_public(key) || !json_is_string(member))
            count += add_strings(secrets, member);
    }
    return count;
}

size_t x402_secrets_add(struct x402_secrets *secrets, const json_t *payment)
{
    struct buf sent = {0};
    jsonx_write(&sent, payment);
    add_pattern(secrets, buf_span(&sent));
    buf_truncate(&sent, 0);
    x402_encode_payment(&sent, payment);
    add_pattern(secrets, buf_span(&sent));
    buf_release(&sent);

    const json_t *payload = json_object_get(payment, "payload");
    return add_strings(secrets, payload ? payload : payment);
}

/* Sets a flag for each byte of `text` that lies in an occurrence of `pattern`. */
static void mark(bool *is_secret, struct span text, struct span pattern)
{
    size_t start = 0;
    for (;;) {
        size_t found = span_find(span_from(text, start), pattern);
        if (found == SPAN_NOT_FOUND)
            return;
        memset(is_secret + start + found, true, pattern.size);
        start += found + pattern.size;
    }
}

static json_t *redact_text(const struct x402_secrets *secrets, struct span text)
{
    struct buf lower = lower_case(text);
    bool *is_secret = mem_alloc(text.size + 1);
    for (size_t i = 0; i < secrets->count; i++)
        mark(is_secret, buf_span(&lower), buf_span(&secrets->patterns[i]));

    struct buf clean = {0};
    for (size_t i = 0; i < text.size; i++) {
        if (!is_secret[i])
            buf_add_char(&clean, text.data[i]);
        else if (!is_secret[i + 1])
            buf_add_text(&clean, secrets->label ? secrets->label : X402_REDACTED);
    }

    json_t *string = jsonx_string(buf_span(&clean));
    buf_release(&clean);
    buf_release(&lower);
    free(is_secret);
    return string;
}

static json_t *redacted_copy(const struct x402_secrets *secrets, json_t *value)
{
    if (json_is_string(value))
        return redact_text(secrets, jsonx_span(value));

    if (json_is_array(value)) {
        json_t *array = json_array();
        for (size_t i = 0; i < json_array_size(value); i++)
            json_array_append_new(array, redacted_copy(secrets, json_array_get(value, i)));
        return array;
    }
    if (!json_is_object(value) || jsonx_exact_text(value).data)
        return json_incref(value);

    json_t *object = json_object();
    const char *key;
    json_t *member;
    json_object_foreach (value, key, member) {
        json_t *name = redact_text(secrets, span_of(key));
        json_object_set_new(object, json_string_value(name), redacted_copy(secrets, member));
        json_decref(name);
    }
    return object;
}

json_t *x402_secrets_redact(const struct x402_secrets *secrets, json_t *value)
{
    if (secrets->count == 0)
        return value;

    json_t *clean = redacted_copy(secrets, value);
    json_decref(value);
    return clean;
}

json_t *x402_secrets_redact_token(const char *token, json_t *value)
{
    if (!token)
        return value;

    struct x402_secrets secrets = {.label = TOKEN_REDACTED};
    json_t *string = jsonx_string(span_of(token));
    x402_secrets_add(&secrets, string);
    value = x402_secrets_redact(&secrets, value);
    x402_secrets_release(&secrets);
    json_decref(string);
    return value;
}
