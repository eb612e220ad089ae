#include "src/proto/secrets.h"

#include <ctype.h>
#include <string.h>

#include "src/base/crypto.h"
#include "src/base/jsonx_exact.h"
#include "src/net/url.h"
#include "src/proto/x402.h"

enum secret_kind {
    SECRET_NONE,
    SECRET_TOKEN,
    SECRET_PAYMENT,
};

struct secret_pattern {
    struct buf text; /* in lower case, and not empty */
    enum secret_kind kind;
};

void secrets_release(struct secrets *secrets)
{
    for (size_t i = 0; i < secrets->count; i++)
        buf_release(&secrets->patterns[i].text);
    free(secrets->patterns);
    *secrets = (struct secrets){0};
}

static bool is_among(const char *key, const char *const *keys)
{
    while (*keys && strcmp(key, *keys) != 0)
        keys++;
    return *keys != NULL;
}

static struct buf lower_case(struct span text)
{
    struct buf lower = {0};
    buf_add(&lower, text);
    for (size_t i = 0; i < lower.size; i++)
        lower.data[i] = (char)tolower((unsigned char)lower.data[i]);
    return lower;
}

/* What is looked for */

static void add_pattern(struct secrets *secrets, enum secret_kind kind, struct span text)
{
    secrets->patterns = mem_grow(secrets->patterns, secrets->count, sizeof *secrets->patterns);
    secrets->patterns[secrets->count++] = (struct secret_pattern){lower_case(text), kind};
}

/* Adds a spelling of `plain`, if it is another and is long enough; and releases it. */
static void add_spelling(struct secrets *secrets, enum secret_kind kind, struct span plain,
                         struct buf *spelling)
{
    if (spelling->size >= SECRETS_MIN_BYTES && !span_equal(buf_span(spelling), plain))
        add_pattern(secrets, kind, buf_span(spelling));
    buf_release(spelling);
}

/* `text` is at least SECRETS_MIN_BYTES long. */
static void add_secret(struct secrets *secrets, enum secret_kind kind, struct span text)
{
    struct buf in_url = {0}, in_json = {0}, encoded = {0};

    add_pattern(secrets, kind, text);
    url_add_escaped(&in_url, text);
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        if (c == '"' || c == '\\' || c == '/')
            buf_add_char(&in_json, '\\');
        buf_add_char(&in_json, c);
    }
    add_spelling(secrets, kind, text, &in_url);
    add_spelling(secrets, kind, text, &in_json);

    /* Inside base64 a text reads in one of three ways, by where it falls in a group of three. */
    for (size_t skip = 0; skip < 3; skip++) {
        struct span rest = span_from(text, skip);
        crypto_base64_encode(&encoded, span_slice(rest, 0, rest.size - rest.size % 3));
        add_spelling(secrets, kind, text, &encoded);
    }
    if (span_skip(&text, "0x") && text.size >= SECRETS_MIN_BYTES)
        add_pattern(secrets, kind, text);
}

void secrets_add_token(struct secrets *secrets, const char *token)
{
    if (span_of(token).size >= SECRETS_MIN_BYTES)
        add_secret(secrets, SECRET_TOKEN, span_of(token));
}

void secrets_add_short_token(struct secrets *secrets, const char *token)
{
    if (token && *token)
        add_pattern(secrets, SECRET_TOKEN, span_of(token));
}

static size_t add_payload(struct secrets *secrets, const json_t *value)
{
    static const char *const public_keys[] = {
        "from",   "to",    "value",   "validAfter", "validBefore", "deadline",
        "amount", "token", "spender", "scheme",     "network",     NULL,
    };

    if (json_string_length(value) >= SECRETS_MIN_BYTES) {
        add_secret(secrets, SECRET_PAYMENT, jsonx_span(value));
        return 1;
    }

    size_t count = 0;
    for (size_t i = 0; i < json_array_size(value); i++)
        count += add_payload(secrets, json_array_get(value, i));

    const char *key;
    json_t *member;
    json_object_foreach ((json_t *)value, key, member) {
        if (!is_among(key, public_keys) || !json_is_string(member))
            count += add_payload(secrets, member);
    }
    return count;
}

size_t secrets_add_payment(struct secrets *secrets, const json_t *payment)
{
    struct buf sent = {0};
    jsonx_write(&sent, payment);
    add_spelling(secrets, SECRET_PAYMENT, span_of(NULL), &sent);
    x402_encode_payment(&sent, payment);
    add_spelling(secrets, SECRET_PAYMENT, span_of(NULL), &sent);

    const json_t *payload = json_object_get(payment, "payload");
    return add_payload(secrets, payload ? payload : payment);
}

/* Text */

/* Notes the pattern's kind for each byte of `text` that lies in an occurrence of it. */
static void mark(char *kinds, struct span text, const struct secret_pattern *pattern)
{
    size_t start = 0;
    for (;;) {
        size_t found = span_find(span_from(text, start), buf_span(&pattern->text));
        if (found == SPAN_NOT_FOUND)
            return;
        memset(kinds + start + found, (int)pattern->kind, pattern->text.size);
        start += found + pattern->text.size;
    }
}

void secrets_clean_text(const struct secrets *secrets, struct span text, struct buf *out)
{
    struct buf lower = lower_case(text);
    char *kinds = mem_alloc(text.size + 1);
    for (size_t i = 0; secrets && i < secrets->count; i++)
        mark(kinds, buf_span(&lower), &secrets->patterns[i]);

    for (size_t i = 0; i < text.size; i++) {
        if (kinds[i] == SECRET_NONE)
            buf_add_char(out, text.data[i]);
        else if (kinds[i + 1] == SECRET_NONE)
            buf_add_text(out, kinds[i] == SECRET_TOKEN ? SECRETS_TOKEN_REMOVED
                                                       : SECRETS_PAYMENT_REMOVED);
    }
    buf_release(&lower);
    free(kinds);
}

/* JSON */

static json_t *clean_string(const struct secrets *secrets, struct span text)
{
    struct buf clean = {0};
    secrets_clean_text(secrets, text, &clean);
    json_t *string = jsonx_string(buf_span(&clean));
    buf_release(&clean);
    return string;
}

/* Whether `text` is only letters and `marks`, as a protocol's words are and secrets seldom. */
static bool is_word(struct span text, const char *marks)
{
    span_skip(&text, "x402");
    for (size_t i = 0; i < text.size; i++) {
        if (!isalpha((unsigned char)text.data[i]) && !strchr(marks, text.data[i]))
            return false;
    }
    return true;
}

/* Whether any secret in `text` is one that it may hold by chance: all letters, or all digits. */
static bool holds_none_but_by_chance(const struct secrets *secrets, struct span text)
{
    struct buf lower = lower_case(text);
    bool by_chance = true;
    for (size_t i = 0; by_chance && i < secrets->count; i++) {
        const struct buf *pattern = &secrets->patterns[i].text;
        by_chance = span_find(buf_span(&lower), buf_span(pattern)) == SPAN_NOT_FOUND ||
                    is_word(buf_span(pattern), "") ||
                    strspn(pattern->data, "0123456789") == pattern->size;
    }
    buf_release(&lower);
    return by_chance;
}

static bool is_protocols_value(const struct secrets *secrets, const char *key, struct span text)
{
    static const char *const words[] = {"state", "role", "kind", "scheme", "x402.payment.status",
                                        NULL};
    static const char *const reasons[] = {"errorReason", "invalidReason", "x402.payment.error",
                                          NULL};
    static const char *const ids[] = {
        "id",         "taskId", "task_id", "contextId", "context_id",        "messageId",
        "message_id", "asset",  "payTo",   "amount",    "maxAmountRequired", NULL,
    };

    if (is_among(key, words))
        return is_word(text, "_-");
    if (is_among(key, reasons))
        return is_word(text, "_");
    if (is_among(key, ids))
        return holds_none_but_by_chance(secrets, text);
    return strcmp(key, "network") == 0;
}

static json_t *clean_copy(const struct secrets *secrets, json_t *value, bool is_data)
{
    if (json_is_string(value))
        return clean_string(secrets, jsonx_span(value));

    if (json_is_array(value)) {
        json_t *array = json_array();
        for (size_t i = 0; i < json_array_size(value); i++)
            json_array_append_new(array, clean_copy(secrets, json_array_get(value, i), is_data));
        return array;
    }
    if (!json_is_object(value) || jsonx_exact_text(value).data)
        return json_incref(value);

    json_t *object = json_object();
    const char *key;
    json_t *member;
    json_object_foreach (value, key, member) {
        json_t *name = !is_data && is_word(span_of(key), "_.")
                           ? json_string(key)
                           : clean_string(secrets, span_of(key));
        json_t *clean = !is_data && json_is_string(member) &&
                                is_protocols_value(secrets, key, jsonx_span(member))
                            ? json_incref(member)
                            : clean_copy(secrets, member, is_data || strcmp(key, "data") == 0);
        json_object_set_new(object, json_string_value(name), clean);
        json_decref(name);
    }
    return object;
}

json_t *secrets_clean_json(const struct secrets *secrets, json_t *value)
{
    if (secrets->count == 0)
        return value;

    json_t *clean = clean_copy(secrets, value, false);
    json_decref(value);
    return clean;
}
