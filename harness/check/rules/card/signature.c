/*
 * The card's signatures: JWS, detached, over its canonical form.
 *
 * @a2a-js/sdk 1.3.0 leaves securitySchemes out of what it signs when it is given the result of
 * AgentCard.fromJSON. Such a card rightly fails signature.verifies.
 */
#include <ctype.h>

#include "harness/check/rules/card/canonical.h"
#include "harness/check/rules/card/card_form.h"
#include "harness/check/wire.h"
#include "src/base/crypto.h"
#include "src/base/jwk.h"

#define MAX_SIGNATURES 8
#define UNSIGNED "the card is not signed"

static const struct check checks[] = {
    {"signature.format",
     "A signature has `protected` and `signature`, both in base64url",
     {{LEVEL_MUST, "8.4.2"}, {LEVEL_MUST, "5.5.6"}},
     "Use the URL alphabet, with no padding; `protected` encodes a JSON object",
     UNSIGNED},
    {"signature.header",
     "The protected header names an algorithm and a key",
     {{LEVEL_MUST, "8.4.2"}},
     "Put `alg` and `kid` in the protected header",
     UNSIGNED},
    {"signature.type",
     "The protected header has the type JOSE",
     {{LEVEL_SHOULD, "8.4.2"}},
     "Put \"typ\": \"JOSE\" in the protected header",
     UNSIGNED},
    {"signature.key",
     "The key set at `jku` holds the key that `kid` names",
     {{LEVEL_MAY, "8.4.2"}},
     "Publish the public key there, as {\"keys\": [{\"kid\": ...}]}",
     "no key set was fetched from `jku`"},
    {"signature.verifies",
     "A signature verifies over the RFC 8785 form of the card without its signatures",
     {{LEVEL_MUST, "8.4.1"}},
     "Sign the card after its last change, with the key that `kid` names",
     UNSIGNED},
    {"signature.defaults",
     "What is signed leaves out default values, and keeps required members",
     {{LEVEL_MUST, "8.4.1"}},
     "Before signing, drop \"\", false and [] unless the proto marks them REQUIRED or optional",
     "no signature was verified"},
    {0},
};

/* The specification does not say what becomes of unknown members, nor of nested empty values. */
static const struct reading {
    unsigned ways;
    const char *wrong; /* NULL if it is a fair reading */
} readings[] = {
    {0},
    {SIGNING_DROP_UNKNOWN},
    {SIGNING_DROP_EMPTY},
    {SIGNING_DROP_UNKNOWN | SIGNING_DROP_EMPTY},
    {SIGNING_KEEP_DEFAULTS, "with its default values left in"},
    {SIGNING_DROP_UNKNOWN | SIGNING_DROP_EMPTY | SIGNING_DROP_REQUIRED,
     "with its empty required members left out"},
};

struct signature {
    const json_t *entry;
    json_t *header;
    struct buf bytes;
};

static bool decode(struct probe *probe, const json_t *entry, const char *name, struct buf *out)
{
    struct span text = jsonx_span(json_object_get(entry, name));
    bool is_url_safe =
        !span_contains(text, "+") && !span_contains(text, "/") && !span_contains(text, "=");
    return check_that(probe, "signature.format",
                      text.size && is_url_safe && crypto_base64_decode(out, text),
                      probe->agent->card_exchange, entry, name, "`%s` is not base64url", name);
}

static bool read_signature(struct probe *probe, struct signature *signature)
{
    const struct exchange *got = probe->agent->card_exchange;
    const json_t *entry = signature->entry;
    struct buf text = {0};
    struct error error;
    if (decode(probe, entry, "protected", &text))
        signature->header = jsonx_parse(buf_span(&text), &error);
    const json_t *header = signature->header;
    bool whole = check_that(probe, "signature.format", json_is_object(header), got, entry,
                            "protected", "`protected` does not encode a JSON object") &&
                 decode(probe, entry, "signature", &signature->bytes) &&
                 check_that(probe, "signature.header",
                            jsonx_text(header, "alg") && jsonx_text(header, "kid"), got, entry,
                            "protected", "the header is %s", buf_text(&text));
    if (whole)
        check_that(probe, "signature.type",
                   span_is_ignoring_case(span_of(jsonx_text(header, "typ")), "JOSE"), got, entry,
                   "protected", "the header is %s", buf_text(&text));
    buf_release(&text);
    return whole;
}

static const json_t *key_in(const json_t *set, const char *id)
{
    const json_t *keys = json_object_get(set, "keys");
    for (size_t i = 0; i < json_array_size(keys); i++) {
        const json_t *key = json_array_get(keys, i);
        if (jsonx_is(key, "kid", id) && !jsonx_is(key, "use", "enc"))
            return key;
    }
    return NULL;
}

/* A card may name any URL, so only the origin that the user named is asked. */
static const json_t *find_key(struct probe *probe, const json_t *header)
{
    const char *id = jsonx_text(header, "kid"), *url = jsonx_text(header, "jku");
    const json_t *key = key_in(probe->agent->card_keys, id);
    if (!probe->agent->card_keys && url && agent_has_origin(probe->agent, url)) {
        struct draft draft = draft_of_url("GET", url);
        const struct exchange *got = wire_send(probe, &draft);
        key = key_in(got->reply.json, id);
        check_that(probe, "signature.key", key != NULL, got, got->reply.json, "keys",
                   "there is no key \"%s\": %s", id, view_outcome(got).text);
    }
    if (!key)
        check_skip(
            probe, "signature.verifies",
            "give --card-keys with the key \"%s\": `jku` is followed only on the origin that "
            "you named",
            id);
    return key;
}

static enum jwk_result verify_as(const json_t *card, const struct signature *signature,
                                 const json_t *key, unsigned ways)
{
    struct buf payload = {0}, input = {0};
    json_t *prepared = card_form_for_signing(card, ways);
    canonical_write(&payload, prepared);
    buf_printf(&input, "%s.", jsonx_text(signature->entry, "protected"));
    crypto_base64url_encode(&input, buf_span(&payload));
    enum jwk_result result = jwk_verify(key, jsonx_text(signature->header, "alg"), buf_span(&input),
                                        buf_span(&signature->bytes));
    buf_release(&input);
    buf_release(&payload);
    json_decref(prepared);
    return result;
}

static void verify(struct probe *probe, const struct signature *signature, const json_t *key)
{
    const struct exchange *got = probe->agent->card_exchange;
    const char *algorithm = jsonx_text(signature->header, "alg"), *wrong = NULL;
    enum jwk_result result = JWK_INVALID;
    for (size_t i = 0; result == JWK_INVALID && i < COUNT_OF(readings); i++) {
        result = verify_as(probe->agent->card, signature, key, readings[i].ways);
        wrong = readings[i].wrong;
    }
    if (result == JWK_UNKNOWN)
        check_skip(probe, "signature.verifies",
                   "only ES256, RS256 and Ed25519 are verified, and this is %s", algorithm);
    else if (check_that(probe, "signature.verifies", result == JWK_VALID, got, signature->entry,
                        "signature", "the key \"%s\" %s %s", jsonx_text(signature->header, "kid"),
                        result == JWK_UNUSABLE ? "is no key for" : "did not sign this card with",
                        algorithm))
        check_that(probe, "signature.defaults", !wrong, got, signature->entry, "signature",
                   "the card was signed %s", wrong ? wrong : "");
}

static void probe_signatures(struct probe *probe)
{
    const json_t *list = json_object_get(probe->agent->card, "signatures");
    for (size_t i = 0; i < json_array_size(list) && i < MAX_SIGNATURES; i++) {
        struct signature signature = {json_array_get(list, i)};
        const json_t *key = NULL;
        if (!read_signature(probe, &signature))
            check_skip(probe, "signature.verifies", "the signature is malformed");
        else if (probe_dialect(probe) == DIALECT_1_0) /* 0.3 does not say what is signed */
            key = find_key(probe, signature.header);
        if (key)
            verify(probe, &signature, key);
        json_decref(signature.header);
        buf_release(&signature.bytes);
    }
}

static const struct probe_spec probes[] = {
    {probe_signatures, "signature.*", .scope = SCOPE_CARD},
    {0},
};

const struct topic signature_topic = {checks, probes};
