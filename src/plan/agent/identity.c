#include "src/plan/agent/identity.h"

#include <assert.h>
#include <string.h>

/* Endpoints and DIDs are of any length, so an entry holds a digest of the two. */
struct known_key {
    unsigned char holder[SHA256_BYTES];
    struct did_key key;
    int64_t kept_ms;
};

struct identity {
    struct buf seed;
    char *did;
    char *name;
    char *secret;
    struct did_key key;
    json_t *document;

    char *token_url;
    char *scope;
    char *token;
    int64_t token_ends_ms;

    struct known_key *known;
    size_t known_count; /* at most IDENTITY_MAX_KEYS */
};

struct identity *identity_new(void)
{
    return mem_alloc(sizeof(struct identity));
}

void identity_free(struct identity *identity)
{
    if (!identity)
        return;

    buf_release(&identity->seed);
    free(identity->did);
    free(identity->name);
    free(identity->secret);
    json_decref(identity->document);
    free(identity->token_url);
    free(identity->scope);
    free(identity->token);
    free(identity->known);
    free(identity);
}

void identity_set_key(struct identity *identity, struct span seed, const char *author,
                      const char *name)
{
    assert(!identity->did && seed.size == ED25519_KEY_BYTES);
    buf_add(&identity->seed, seed);
    identity->key = did_key_from_seed(seed);
    identity->did = did_make(author, name, &identity->key);
    identity->name = mem_strdup(name);
    identity->secret = hydra_derive_secret(seed);
    identity->document = did_document_new(identity->did, &identity->key);
}

const char *identity_did(const struct identity *identity)
{
    return identity->did;
}

const json_t *identity_document(const struct identity *identity)
{
    return identity->document;
}

void identity_sign(const struct identity *identity, json_t *headers, struct span body,
                   int64_t now_ms)
{
    assert(identity->did);
    did_sign_request(headers, buf_span(&identity->seed), identity->did, body, now_ms / 1000);
}

struct hydra_client identity_hydra_client(const struct identity *identity, const char *scope)
{
    assert(identity->did);
    return (struct hydra_client){
        .did = identity->did,
        .name = identity->name,
        .secret = identity->secret,
        .scope = scope,
        .key = identity->key,
    };
}

void identity_set_hydra(struct identity *identity, const char *token_url, const char *scope)
{
    assert(identity->did && !identity->token_url);
    identity->token_url = mem_strdup(token_url);
    identity->scope = mem_strdup(scope);
}

const char *identity_token_url(const struct identity *identity)
{
    return identity->token_url;
}

const char *identity_scope(const struct identity *identity)
{
    return identity->scope;
}

const char *identity_token(const struct identity *identity, int64_t now_ms)
{
    return identity->token_ends_ms - now_ms > IDENTITY_TOKEN_MARGIN_MS ? identity->token : NULL;
}

void identity_keep_token(struct identity *identity, const struct hydra_token *token, int64_t now_ms)
{
    free(identity->token);
    identity->token = mem_strdup(token->text);
    identity->token_ends_ms = now_ms + token->life_ms;
}

void identity_drop_token(struct identity *identity, const char *token)
{
    if (!identity->token || strcmp(identity->token, token) != 0)
        return;
    free(identity->token);
    identity->token = NULL;
}

static struct sha256 holder_of(const char *endpoint, const char *did)
{
    char *both = buf_format("%zu:%s%s", strlen(endpoint), endpoint, did);
    struct sha256 holder = crypto_sha256(span_of(both));

    free(both);
    return holder;
}

static struct known_key *find_key(const struct identity *identity, const struct sha256 *holder)
{
    for (size_t i = 0; i < identity->known_count; i++) {
        if (memcmp(identity->known[i].holder, holder->bytes, SHA256_BYTES) == 0)
            return &identity->known[i];
    }
    return NULL;
}

static struct known_key *make_room(struct identity *identity)
{
    if (identity->known_count < IDENTITY_MAX_KEYS) {
        identity->known = mem_grow(identity->known, identity->known_count, sizeof *identity->known);
        return &identity->known[identity->known_count++];
    }

    struct known_key *oldest = identity->known;
    for (size_t i = 1; i < identity->known_count; i++) {
        if (identity->known[i].kept_ms < oldest->kept_ms)
            oldest = &identity->known[i];
    }
    return oldest;
}

bool identity_recall_key(const struct identity *identity, const char *endpoint, const char *did,
                         int64_t now_ms, struct did_key *key)
{
    struct sha256 holder = holder_of(endpoint, did);
    const struct known_key *known = find_key(identity, &holder);

    /* A clock that has been set back must not prolong a key's life. */
    if (!known || now_ms < known->kept_ms || now_ms - known->kept_ms >= IDENTITY_KEY_LIFE_MS)
        return false;
    *key = known->key;
    return true;
}

void identity_keep_key(struct identity *identity, const char *endpoint, const char *did,
                       int64_t now_ms, const struct did_key *key)
{
    struct sha256 holder = holder_of(endpoint, did);
    struct known_key *known = find_key(identity, &holder);

    if (!known)
        known = make_room(identity);
    memcpy(known->holder, holder.bytes, SHA256_BYTES);
    known->key = *key;
    known->kept_ms = now_ms;
}
