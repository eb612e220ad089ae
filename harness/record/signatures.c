#include "harness/record/signatures.h"

#include "harness/record/export.h"
#include "mocks/agent/identity.h"
#include "mocks/fixture/edit.h"

/* Finding */

static void collect_parts(json_t *value, json_t *parts)
{
    json_t *signature = json_object_get(json_object_get(value, "metadata"), IDENTITY_SIGNATURE_KEY);
    if (json_is_string(signature) && json_is_string(json_object_get(value, "text")))
        json_array_append_new(parts, json_pack("{sO sO}", "text", json_object_get(value, "text"),
                                               "signature", signature));
    for (size_t i = 0; i < json_array_size(value); i++)
        collect_parts(json_array_get(value, i), parts);
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        collect_parts(json_object_iter_value(at), parts);
}

/* A new list of {text, signature}. */
static json_t *signed_parts(const struct fixture_exchange *exchange)
{
    json_t *parts = json_array();
    if (!span_contains(buf_span(&exchange->response.body), IDENTITY_SIGNATURE_KEY))
        return parts;
    json_t *values = export_read_values(&exchange->response);
    collect_parts(values, parts);
    json_decref(values);
    return parts;
}

/* A new object: each signature, to the text that it came with and what is left of that. */
static json_t *pair_texts(const struct fixture *clean, const struct fixture *raw, bool only_changed)
{
    json_t *texts = json_object();
    for (size_t i = 0; i < raw->count; i++) {
        if (only_changed && !clean->exchanges[i].redacted)
            continue;
        json_t *before = signed_parts(&raw->exchanges[i]);
        json_t *after = signed_parts(&clean->exchanges[i]);
        for (size_t j = 0; j < json_array_size(before) && j < json_array_size(after); j++) {
            json_t *was = jsonx_get(json_array_get(before, j), "text");
            json_t *is = jsonx_get(json_array_get(after, j), "text");
            if (!only_changed || !json_equal(was, is))
                json_object_set_new(texts, jsonx_text(json_array_get(before, j), "signature"),
                                    json_pack("{sO sO}", "was", was, "is", is));
        }
        json_decref(before);
        json_decref(after);
    }
    return texts;
}

/* A target has a key from a DID document, or from its client. */
static void collect_keys(struct span body, json_t *keys)
{
    for (struct member_walk walk = {.rest = body}; member_walk_next(&walk);) {
        if (!span_is(walk.key, "publicKeyBase58") && !span_is(walk.key, "pinnedKey"))
            continue;
        struct span quoted = member_walk_take_value(&walk);
        if (quoted.size > 2)
            json_object_setn_new(keys, quoted.data + 1, quoted.size - 2, json_true());
    }
}

static bool has_signed(const char *key, const char *signature, const json_t *pair)
{
    return identity_verify(span_of(key), jsonx_span(json_object_get(pair, "was")),
                           span_of(signature));
}

static bool has_signed_any(const char *key, json_t *texts)
{
    for (void *at = json_object_iter(texts); at; at = json_object_iter_next(texts, at))
        if (has_signed(key, json_object_iter_key(at), json_object_iter_value(at)))
            return true;
    return false;
}

/* Replacing. `swaps` maps a key or a signature to its stand-in. */

static void add_swaps(const char *key, json_t *texts, json_t *swaps)
{
    struct identity *stand_in = identity_new(NULL, key, NULL);
    json_object_set_new(swaps, key, json_string(identity_key(stand_in)));
    const char *signature;
    json_t *pair;
    json_object_foreach (texts, signature, pair) {
        if (has_signed(key, signature, pair))
            json_object_set_new(swaps, signature,
                                identity_sign(stand_in, jsonx_span(json_object_get(pair, "is"))));
    }
    identity_free(stand_in);
}

static struct edits find_swaps(json_t *swaps, struct span body)
{
    struct edits edits = {0};
    const char *old;
    json_t *fresh;
    json_object_foreach (swaps, old, fresh) {
        struct span rest = body;
        for (size_t at; (at = span_find(rest, span_of(old))) != SPAN_NOT_FOUND;) {
            edits_add(&edits, span_slice(rest, at, at + strlen(old)), jsonx_span(fresh));
            rest = span_from(rest, at + strlen(old));
        }
    }
    edits_settle(&edits);
    return edits;
}

static void swap_in(struct fixture_exchange *exchange, json_t *swaps)
{
    struct edits edits = find_swaps(swaps, buf_span(&exchange->request.body));
    if (edits.count) {
        struct buf body = {0};
        edits_apply(&edits, buf_span(&exchange->request.body), &body);
        buf_release(&exchange->request.body);
        exchange->request.body = body;
        exchange->request_hash = crypto_sha256(buf_span(&body));
        exchange->redacted = true;
    }
    edits_release(&edits);
    edits = find_swaps(swaps, buf_span(&exchange->response.body));
    if (edits.count) {
        edits_change_response(&edits, &exchange->response);
        exchange->response_hash = crypto_sha256(buf_span(&exchange->response.body));
        exchange->redacted = true;
    }
    edits_release(&edits);
}

void signatures_mend(struct fixture *clean, const struct fixture *raw)
{
    json_t *changed = pair_texts(clean, raw, true);
    if (!json_object_size(changed)) {
        json_decref(changed);
        return;
    }
    json_t *texts = pair_texts(clean, raw, false), *keys = json_object(), *swaps = json_object();
    for (size_t i = 0; i < raw->count; i++) {
        collect_keys(buf_span(&raw->exchanges[i].request.body), keys);
        collect_keys(buf_span(&raw->exchanges[i].response.body), keys);
    }
    for (void *at = json_object_iter(keys); at; at = json_object_iter_next(keys, at))
        if (has_signed_any(json_object_iter_key(at), changed))
            add_swaps(json_object_iter_key(at), texts, swaps);
    for (size_t i = 0; i < clean->count; i++)
        swap_in(&clean->exchanges[i], swaps);
    json_decref(swaps);
    json_decref(keys);
    json_decref(texts);
    json_decref(changed);
}
