/*
 * A Bindu agent's identity: the DID on its card, the document for it, and what its key signs.
 *
 * The DID's last segment is not compared with the key. Bindu documents it as the key's hash, but
 * its agents do not make it so.
 */
#include <string.h>

#include "harness/check/tasks.h"
#include "src/base/crypto.h"

#define SOURCE "Bindu, docs/DID.md"
#define SIGNATURE_KEY "did.message.signature"
#define DID_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789._:%-"
#define DID_MAX_CHARS 2047
#define BINDU_DID_SEGMENTS 5

extern const struct topic did_topic;

static const struct check checks[] = {
    {"did.declared",
     "The card names the agent's DID",
     {[DIALECT_BINDU] = {LEVEL_SHOULD, SOURCE}},
     "Add an entry to `capabilities.extensions` whose `uri` is the DID"},
    {"did.syntax",
     "The DID is well formed, and a did:bindu has five segments",
     {[DIALECT_BINDU] = {LEVEL_MUST, SOURCE}},
     "Write did:bindu:AUTHOR:NAME:ID, in ASCII letters, digits and ._%-"},
    {"did.resolves",
     "POST /did/resolve gives the document of the agent's DID",
     {[DIALECT_BINDU] = {LEVEL_MUST, SOURCE}},
     "Answer {\"did\": DID} there with the DID document as JSON"},
    {"did.document-id",
     "The `id` of a DID document is the DID that was resolved",
     {[DIALECT_BINDU] = {LEVEL_MUST, SOURCE}},
     "Use one DID in the card and the document, and answer 404 for a DID that is not known"},
    {"did.key",
     "The DID document holds an Ed25519 public key",
     {[DIALECT_BINDU] = {LEVEL_MUST, SOURCE}},
     "Put the key's 32 bytes in `authentication[].publicKeyBase58`, with no multibase prefix"},
    {"did.signed",
     "Each text part of an artifact is signed",
     {[DIALECT_BINDU] = {LEVEL_SHOULD, SOURCE}},
     "Put the signature in the part's metadata, under \"" SIGNATURE_KEY "\"",
     "give a --prompt whose answer is an artifact with text"},
    {"did.signature",
     "A part's signature verifies with the key in the DID document",
     {[DIALECT_BINDU] = {LEVEL_MUST, SOURCE}},
     "Sign the UTF-8 of the part's final `text` and nothing else, and write that in base58",
     "give a --prompt whose answer is a signed artifact"},
    {0},
};

struct identity {
    struct buf key; /* empty unless the document gave a good one */
};

/* The DID */

/* As Bindu's gateway finds it. Sets *holder and *path to where it is. */
static const char *find_did(const json_t *card, const json_t **holder, const char **path)
{
    const json_t *extensions = jsonx_get(card, "capabilities.extensions");
    *holder = card;
    *path = "id";
    for (size_t i = 0; *holder; i++) {
        const char *text = jsonx_text(*holder, *path);
        if (span_starts_with(span_of(text), "did:"))
            return text;
        *holder = json_array_get(extensions, i);
        *path = "uri";
    }
    return NULL;
}

static const char *syntax_flaw(const char *did)
{
    size_t length = strlen(did), segments = 1;
    for (const char *c = did; *c; c++)
        segments += *c == ':';
    if (length > DID_MAX_CHARS)
        return "is too long";
    if (strspn(did, DID_CHARACTERS) < length)
        return "has a character that a DID cannot have";
    if (segments < 3 || did[length - 1] == ':')
        return "lacks a method or an identifier";
    if (span_starts_with(span_of(did), "did:bindu:") &&
        (segments != BINDU_DID_SEGMENTS || strstr(did, "::")))
        return "does not have five segments, none of them empty";
    return NULL;
}

/* The document */

static const struct exchange *resolve(struct probe *probe, const char *did)
{
    char *url = buf_format("%s/did/resolve", probe->agent->base);
    struct draft draft = draft_of_url("POST", url);
    free(url);
    draft.json = json_pack("{ss}", "did", did);
    draft_set_header(&draft, "Content-Type", "application/json");
    return wire_send(probe, &draft);
}

/* The verification method whose key Bindu's gateway would use. */
static const json_t *find_method(const json_t *document)
{
    static const char *const lists[] = {"authentication", "verificationMethod"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const json_t *list = json_object_get(document, lists[i]);
        for (size_t j = 0; j < json_array_size(list); j++) {
            if (jsonx_text(json_array_get(list, j), "publicKeyBase58"))
                return json_array_get(list, j);
        }
    }
    return NULL;
}

static void read_key(struct probe *probe, const struct exchange *got)
{
    struct identity *identity = probe_state(probe, &did_topic);
    const json_t *method = find_method(got->reply.json);
    if (!check_that(probe, "did.key", method, got, got->reply.json, "authentication",
                    "no method has a `publicKeyBase58`"))
        return;
    bool is_key =
        crypto_base58_decode(&identity->key, span_of(jsonx_text(method, "publicKeyBase58"))) &&
        identity->key.size == ED25519_KEY_BYTES;
    if (!check_that(probe, "did.key", is_key, got, method, "publicKeyBase58",
                    "the key is not %d bytes in base58", ED25519_KEY_BYTES))
        buf_release(&identity->key);
}

static void skip_document(struct probe *probe, const char *reason)
{
    static const char *const ids[] = {"did.syntax", "did.resolves", "did.document-id", "did.key",
                                      "did.signature"};
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        check_skip(probe, ids[i], "%s", reason);
}

static void look_at_document(struct probe *probe, const char *did)
{
    const struct exchange *got = resolve(probe, did);
    const json_t *document = got->reply.json;
    if (view_turned_away(got)) {
        skip_document(probe, view_outcome(got).text);
    } else if (check_that(probe, "did.resolves", view_succeeded(got) && json_is_object(document),
                          got, NULL, NULL, "%s", view_outcome(got).text)) {
        check_that(probe, "did.document-id", jsonx_is(document, "id", did), got, document, "id",
                   "the id is not \"%s\"", did);
        read_key(probe, got);
    } else {
        skip_document(probe, "there is no DID document");
    }
}

static void probe_identity(struct probe *probe)
{
    const struct agent *agent = probe->agent;
    const json_t *holder;
    const char *path, *did = find_did(agent->card, &holder, &path);
    check_that(probe, "did.declared", did, agent->card_exchange, agent->card,
               "capabilities.extensions", "neither the id nor an extension is a DID");
    if (!did) {
        skip_document(probe, "the card names no DID");
        return;
    }
    const char *flaw = syntax_flaw(did);
    if (check_that(probe, "did.syntax", !flaw, agent->card_exchange, holder, path, "the DID %s",
                   flaw ? flaw : ""))
        look_at_document(probe, did);
    else
        skip_document(probe, "the DID is malformed");
}

/* Signatures */

static bool verifies(struct span key, struct span text, const json_t *signature)
{
    struct buf bytes = {0};
    bool good = crypto_base58_decode(&bytes, jsonx_span(signature)) &&
                crypto_ed25519_verify(key, text, buf_span(&bytes));
    buf_release(&bytes);
    return good;
}

/* Only text is signed. A chunk of a stream need not be, since the whole may be signed later. */
static void look_at_artifact(struct probe *probe, const struct exchange *exchange,
                             const json_t *artifact)
{
    const struct identity *identity = probe_state(probe, &did_topic);
    const json_t *parts = view_parts(artifact);
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const json_t *part = json_array_get(parts, i);
        const json_t *metadata = json_object_get(part, "metadata");
        const json_t *signature = jsonx_given(metadata, SIGNATURE_KEY);
        struct span text = jsonx_span(json_object_get(part, "text"));
        if (!jsonx_is(part, "kind", "text") || !text.size)
            continue;
        if (!exchange->is_stream && !check_is_broken(probe, "did.declared"))
            check_that(probe, "did.signed", signature, exchange, part, "metadata",
                       "the part has no signature");
        if (signature && identity->key.size)
            check_that(probe, "did.signature", verifies(buf_span(&identity->key), text, signature),
                       exchange, part, "metadata", "the signature does not fit the text and key");
    }
}

static void look_at(struct probe *probe, const struct exchange *exchange,
                    const struct payload *payload)
{
    const json_t *artifacts = json_object_get(view_task(payload), "artifacts");
    if (probe_dialect(probe) != DIALECT_BINDU)
        return;
    if (payload->kind == ITEM_ARTIFACT_UPDATE)
        look_at_artifact(probe, exchange, json_object_get(payload->item, "artifact"));
    for (size_t i = 0; i < json_array_size(artifacts); i++)
        look_at_artifact(probe, exchange, json_array_get(artifacts, i));
}

static void on_exchange(struct probe *probe, const struct exchange *exchange)
{
    look_at(probe, exchange, &exchange->reply);
}

static void on_event(struct probe *probe, const struct event *event)
{
    look_at(probe, event->exchange, &event->payload);
}

/* Only makes an artifact, for the observers. */
static void probe_artifact(struct probe *probe)
{
    tasks_need(probe, TASK_FINISHED);
}

static void release(void *state)
{
    buf_release(&((struct identity *)state)->key);
}

static const struct probe_spec probes[] = {
    {probe_identity, "did.*", .scope = SCOPE_CARD},
    {probe_artifact, "did.signed did.signature", .shares = SHARES(TASK_FINISHED)},
    {0},
};

const struct topic did_topic = {
    checks, probes, on_event, on_exchange, sizeof(struct identity), release,
};
