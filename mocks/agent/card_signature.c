/* A JWS over the card (RFC 7515, detached, EdDSA), with a key that follows from the agent's name.
 */
#include <string.h>

#include "mocks/agent/engine.h"
#include "src/base/crypto.h"

#define KEY_ID "key-1"

/* Empties `bytes`, and returns what it held as a new string in unpadded base64url. */
static json_t *take_base64url(struct buf *bytes)
{
    struct buf text = {0};
    crypto_base64url_encode(&text, buf_span(bytes));
    json_t *value = jsonx_string(buf_span(&text));
    buf_release(&text);
    buf_release(bytes);
    return value;
}

/* RFC 8785's form, but that keys are sorted by their bytes, which differs only past U+FFFF. */
static json_t *encode_canonical(const json_t *value)
{
    struct error error;
    struct buf text = {0};
    char *sorted_text = mem_check(json_dumps(value, JSON_SORT_KEYS));
    json_t *sorted = jsonx_parse(span_of(sorted_text), &error);
    jsonx_write(&text, sorted);
    json_decref(sorted);
    free(sorted_text);
    return take_base64url(&text);
}

static struct span seed_in(const struct sha256 *hash)
{
    return (struct span){(const char *)hash->bytes, sizeof hash->bytes};
}

void card_sign(const struct mock_agent *agent, json_t *card)
{
    struct sha256 hash = crypto_sha256(span_of(agent->name));
    struct buf signature = {0};
    json_t *header = json_pack("{ss ss ss ss+}", "alg", "EdDSA", "typ", "JOSE", "kid", KEY_ID,
                               "jku", agent->url, AGENT_KEYS_PATH);
    json_t *protected = encode_canonical(header), *payload = encode_canonical(card);
    char *input = buf_format("%s.%s", json_string_value(protected), json_string_value(payload));
    crypto_ed25519_sign(&signature, seed_in(&hash), span_of(input));
    json_object_set_new(
        card, "signatures",
        json_pack("[{so so}]", "protected", protected, "signature", take_base64url(&signature)));
    free(input);
    json_decref(payload);
    json_decref(header);
}

json_t *card_new_keys(const struct mock_agent *agent)
{
    struct sha256 hash = crypto_sha256(span_of(agent->name));
    struct buf key = {0};
    crypto_ed25519_public_key(&key, seed_in(&hash));
    return json_pack("{s[{ss ss ss ss ss so}]}", "keys", "kty", "OKP", "crv", "Ed25519", "use",
                     "sig", "alg", "EdDSA", "kid", KEY_ID, "x", take_base64url(&key));
}
