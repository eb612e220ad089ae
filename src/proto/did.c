#include "src/proto/did.h"

#include <inttypes.h>
#include <string.h>

#include "src/base/utf8.h"

static struct span key_span(const struct did_key *key)
{
    return (struct span){key->bytes, sizeof key->bytes};
}

static json_t *new_base58(struct span bytes)
{
    struct buf text = {0};

    crypto_base58_encode(&text, bytes);
    json_t *string = jsonx_string(buf_span(&text));
    buf_release(&text);
    return string;
}

struct did_key did_key_from_seed(struct span seed)
{
    struct buf bytes = {0};
    struct did_key key;

    crypto_ed25519_public_key(&bytes, seed);
    memcpy(key.bytes, buf_text(&bytes), sizeof key.bytes);
    buf_release(&bytes);
    return key;
}

bool did_key_decode(struct span text, struct did_key *key)
{
    struct buf bytes = {0};
    bool ok = crypto_base58_decode(&bytes, text) && bytes.size == sizeof key->bytes;

    if (ok)
        memcpy(key->bytes, bytes.data, bytes.size);
    buf_release(&bytes);
    return ok;
}

json_t *did_key_encode(const struct did_key *key)
{
    return new_base58(key_span(key));
}

char *did_make(const char *author, const char *name, const struct did_key *key)
{
    struct sha256 digest = crypto_sha256(key_span(key));
    const char *hex = digest.hex;
    struct buf did = {0};

    buf_add_text(&did, "did:bindu:");
    for (; *author; author++) {
        if (*author == '@')
            buf_add_text(&did, "_at_");
        else if (*author == '.')
            buf_add_char(&did, '_');
        else
            buf_add_char(&did, *author);
    }
    buf_printf(&did, ":%s:%.8s-%.4s-%.4s-%.4s-%.12s", name, hex, hex + 8, hex + 12, hex + 16,
               hex + 20);
    return buf_take(&did);
}

json_t *did_document_new(const char *did, const struct did_key *key)
{
    return json_pack("{s[s s] ss s[{ss+ ss ss so}]}", "@context", "https://www.w3.org/ns/did/v1",
                     "https://getbindu.com/ns/v1", "id", did, "authentication", "id", did, "#key-1",
                     "type", DID_KEY_TYPE, "controller", did, "publicKeyBase58",
                     did_key_encode(key));
}

static bool read_first_key(const json_t *methods, struct did_key *key)
{
    for (size_t i = 0; i < json_array_size(methods); i++) {
        const json_t *text = json_object_get(json_array_get(methods, i), "publicKeyBase58");
        if (did_key_decode(jsonx_span(text), key))
            return true;
    }
    return false;
}

bool did_document_read_key(const json_t *document, struct did_key *key)
{
    return read_first_key(json_object_get(document, "authentication"), key) ||
           read_first_key(json_object_get(document, "verificationMethod"), key);
}

static void add_python_character(struct buf *out, uint32_t c)
{
    static const char special[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
    const char *found = c < 0x80 ? memchr(special, (int)c, sizeof special - 1) : NULL;

    if (found)
        buf_printf(out, "\\%c", letters[found - special]);
    else if (c >= ' ' && c <= '~')
        buf_add_char(out, (char)c);
    else if (c <= 0xFFFF)
        buf_printf(out, "\\u%04" PRIx32, c);
    else
        buf_printf(out, "\\u%04" PRIx32 "\\u%04" PRIx32, 0xD800 + ((c - 0x10000) >> 10),
                   0xDC00 + (c & 0x3FF));
}

static void add_python_string(struct buf *out, struct span text)
{
    buf_add_char(out, '"');
    while (text.size > 0) {
        uint32_t c = utf8_next(&text);
        add_python_character(out, c == UTF8_INVALID ? 0xFFFD : c);
    }
    buf_add_char(out, '"');
}

void did_add_signed_text(struct buf *out, struct span body, const char *did, int64_t unix_s)
{
    buf_add_text(out, "{\"body\": ");
    add_python_string(out, body);
    buf_add_text(out, ", \"did\": ");
    add_python_string(out, span_of(did));
    buf_printf(out, ", \"timestamp\": %" PRId64 "}", unix_s);
}

void did_sign_request(json_t *headers, struct span seed, const char *did, struct span body,
                      int64_t unix_s)
{
    struct buf text = {0}, signature = {0};

    did_add_signed_text(&text, body, did, unix_s);
    crypto_ed25519_sign(&signature, seed, buf_span(&text));
    json_object_set_new(headers, "X-DID", jsonx_string(span_of(did)));
    json_object_set_new(headers, "X-DID-Timestamp", jsonx_format("%" PRId64, unix_s));
    json_object_set_new(headers, "X-DID-Signature", new_base58(buf_span(&signature)));
    buf_release(&signature);
    buf_release(&text);
}

bool did_verify_text(const struct did_key *key, struct span text, struct span signature)
{
    struct buf bytes = {0};
    bool ok = crypto_base58_decode(&bytes, signature) &&
              crypto_ed25519_verify(key_span(key), text, buf_span(&bytes));

    buf_release(&bytes);
    return ok;
}
