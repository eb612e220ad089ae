#include "mocks/agent/identity.h"

#include <inttypes.h>
#include <string.h>

#include "src/base/crypto.h"
#include "src/base/timestamp.h"
#include "src/base/utf8.h"

struct identity {
    const json_t *spec;
    const char *did;
    struct sha256 seed;
    char *key;
};

static struct span bytes_of(const struct sha256 *seed)
{
    return (struct span){(const char *)seed->bytes, sizeof seed->bytes};
}

/* Empties `bytes`, and returns what it held as a new base58 string. */
static char *take_base58(struct buf *bytes)
{
    struct buf text = {0};
    crypto_base58_encode(&text, buf_span(bytes));
    buf_release(bytes);
    return buf_take(&text);
}

struct identity *identity_new(const json_t *spec, const char *name, const char *did)
{
    struct identity *identity = mem_alloc(sizeof *identity);
    *identity = (struct identity){.spec = spec, .did = did, .seed = crypto_sha256(span_of(name))};
    struct buf key = {0};
    crypto_ed25519_public_key(&key, bytes_of(&identity->seed));
    identity->key = take_base58(&key);
    return identity;
}

void identity_free(struct identity *identity)
{
    if (!identity)
        return;
    free(identity->key);
    free(identity);
}

const char *identity_key(const struct identity *identity)
{
    return identity->key;
}

/* Artifacts */

bool identity_signs(const struct identity *identity)
{
    const json_t *signs = json_object_get(identity->spec, "signs");
    return json_is_true(signs) || json_is_string(signs);
}

json_t *identity_sign(const struct identity *identity, struct span text)
{
    struct sha256 seed = identity->seed;
    if (jsonx_is(identity->spec, "signs", "other-key"))
        seed = crypto_sha256(bytes_of(&identity->seed));
    struct buf signature = {0};
    crypto_ed25519_sign(&signature, bytes_of(&seed), text);
    char *encoded = take_base58(&signature);
    json_t *string = json_string(encoded);
    free(encoded);
    return string;
}

static void sign_part(const struct identity *identity, json_t *part)
{
    struct buf text = {0};
    buf_add(&text, jsonx_span(json_object_get(part, "text")));
    if (jsonx_is(identity->spec, "signs", "tampered"))
        buf_add_text(&text, " (as it was signed)");
    if (!json_is_object(json_object_get(part, "metadata")))
        json_object_set_new(part, "metadata", json_object());
    json_object_set_new(json_object_get(part, "metadata"), IDENTITY_SIGNATURE_KEY,
                        identity_sign(identity, buf_span(&text)));
    buf_release(&text);
}

void identity_sign_parts(const struct identity *identity, json_t *parts)
{
    for (size_t i = 0; identity_signs(identity) && i < json_array_size(parts); i++) {
        if (jsonx_is(json_array_get(parts, i), "kind", "text"))
            sign_part(identity, json_array_get(parts, i));
    }
    if (jsonx_is(identity->spec, "signs", "partly"))
        json_array_append_new(parts,
                              json_pack("{ss ss}", "kind", "text", "text", "unsigned addition"));
}

/* The document */

/* Takes `body`. */
static void respond(struct mock_exchange *exchange, int status, json_t *body)
{
    mock_exchange_note(exchange, ", answered HTTP %d", status);
    mock_exchange_respond_json(exchange, status, body);
}

static json_t *new_document(const struct identity *identity)
{
    const char *did = jsonx_is(identity->spec, "did_document", "other-id")
                          ? "did:bindu:assay:someone_else:00000000-0000-4000-8000-000000000000"
                          : identity->did;
    return json_pack("{s[ss] ss s[{so ss ss ss}]}", "@context", "https://www.w3.org/ns/did/v1",
                     "https://getbindu.com/ns/v1", "id", did, "authentication", "id",
                     jsonx_format("%s#key-1", did), "type", "Ed25519VerificationKey2020",
                     "controller", did, "publicKeyBase58", identity->key);
}

void identity_resolve(const struct identity *identity, struct mock_exchange *exchange)
{
    if (jsonx_is(identity->spec, "did_document", "hang")) {
        mock_exchange_note(exchange, ", not answered: hang");
        mock_exchange_end(exchange, MOCK_HANG);
    } else if (!jsonx_text(mock_exchange_json(exchange), "did")) {
        respond(exchange, 400, json_pack("{ss}", "error", "the body must be {\"did\": DID}"));
    } else if (!jsonx_is(mock_exchange_json(exchange), "did", identity->did) ||
               json_is_false(json_object_get(identity->spec, "did_document"))) {
        respond(exchange, 404, json_pack("{ss}", "error", "there is no document for this DID"));
    } else {
        respond(exchange, 200, new_document(identity));
    }
}

/* Callers */

/* A string as Python's json.dumps writes it: all but printable ASCII is escaped, in UTF-16. */
static void add_python_string(struct buf *out, struct span text)
{
    static const char special[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
    buf_add_char(out, '"');
    while (text.size) {
        uint32_t c = utf8_next(&text);
        const char *found = c && c < 0x80 ? strchr(special, (int)c) : NULL;
        if (found)
            buf_printf(out, "\\%c", letters[found - special]);
        else if (c >= ' ' && c <= '~')
            buf_add_char(out, (char)c);
        else if (c < 0x10000)
            buf_printf(out, "\\u%04" PRIx32, c);
        else
            buf_printf(out, "\\u%04" PRIx32 "\\u%04" PRIx32, 0xD800 + ((c - 0x10000) >> 10),
                       0xDC00 + (c & 0x3FF));
    }
    buf_add_char(out, '"');
}

bool identity_verify(struct span key, struct span text, struct span signature)
{
    struct buf key_bytes = {0}, signature_bytes = {0};
    bool ok = crypto_base58_decode(&key_bytes, key) &&
              crypto_base58_decode(&signature_bytes, signature) &&
              crypto_ed25519_verify(buf_span(&key_bytes), text, buf_span(&signature_bytes));
    buf_release(&key_bytes);
    buf_release(&signature_bytes);
    return ok;
}

const char *identity_signature_flaw(const struct headers *headers, struct span body,
                                    struct span key, int64_t now_s)
{
    struct span did = span_of(headers_get(headers, "X-DID"));
    struct span signature = span_of(headers_get(headers, "X-DID-Signature"));
    int64_t signed_s;
    if (!did.size || !signature.size ||
        !span_to_integer(span_of(headers_get(headers, "X-DID-Timestamp")), &signed_s))
        return "missing_signature_headers";
    if (signed_s < now_s - IDENTITY_MAX_SKEW_S || signed_s > now_s + IDENTITY_MAX_SKEW_S)
        return "timestamp_out_of_window";
    if (!utf8_is_valid(body) || !utf8_is_valid(did))
        return "malformed_input";

    struct buf text = {0};
    buf_add_text(&text, "{\"body\": ");
    add_python_string(&text, body);
    buf_add_text(&text, ", \"did\": ");
    add_python_string(&text, did);
    buf_printf(&text, ", \"timestamp\": %" PRId64 "}", signed_s);
    bool ok = identity_verify(key, buf_span(&text), signature);
    buf_release(&text);
    return ok ? NULL : "invalid_signature";
}

const char *identity_judge_caller(const struct identity *identity,
                                  const struct http_request *request)
{
    if (!json_is_true(json_object_get(identity->spec, "demands_signature")))
        return NULL;
    return identity_signature_flaw(&request->headers, buf_span(&request->body),
                                   jsonx_span(json_object_get(identity->spec, "caller_key")),
                                   timestamp_now_ms() / 1000);
}
