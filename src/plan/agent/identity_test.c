#include "src/plan/agent/identity.h"

#include "src/base/testkit.h"

static const struct did_key key = {{1, 2, 3}};

static bool recalls(const struct identity *identity, const char *endpoint, const char *did,
                    int64_t now_ms)
{
    struct did_key found;
    return identity_recall_key(identity, endpoint, did, now_ms, &found);
}

TEST(a_key_is_recalled_only_for_its_endpoint_and_did_and_only_for_its_life)
{
    struct identity *identity = identity_new();

    identity_keep_key(identity, "http://a", "did:x", 10, &key);
    assert_true(recalls(identity, "http://a", "did:x", 10 + IDENTITY_KEY_LIFE_MS - 1));
    assert_false(recalls(identity, "http://a", "did:x", 10 + IDENTITY_KEY_LIFE_MS));
    assert_false(recalls(identity, "http://a", "did:x", 9));
    assert_false(recalls(identity, "http://b", "did:x", 10));
    assert_false(recalls(identity, "http://a", "did:y", 10));
    assert_false(recalls(identity, "http://ad", "id:x", 10));
    identity_free(identity);
}

TEST(one_key_past_the_limit_pushes_out_the_oldest)
{
    struct identity *identity = identity_new();

    for (int i = 0; i < IDENTITY_MAX_KEYS; i++) {
        char *did = buf_format("did:%d", i);
        identity_keep_key(identity, "http://a", did, i, &key);
        free(did);
    }
    identity_keep_key(identity, "http://a", "did:0", IDENTITY_MAX_KEYS, &key);
    assert_true(recalls(identity, "http://a", "did:1", IDENTITY_MAX_KEYS));

    identity_keep_key(identity, "http://a", "did:new", IDENTITY_MAX_KEYS, &key);
    assert_false(recalls(identity, "http://a", "did:1", IDENTITY_MAX_KEYS));
    assert_true(recalls(identity, "http://a", "did:0", IDENTITY_MAX_KEYS));
    assert_true(recalls(identity, "http://a", "did:2", IDENTITY_MAX_KEYS));
    assert_true(recalls(identity, "http://a", "did:new", IDENTITY_MAX_KEYS));
    identity_free(identity);
}

TEST(a_token_is_kept_until_the_margin_or_until_that_very_token_is_dropped)
{
    struct identity *identity = identity_new();
    char text[] = "new";

    identity_keep_token(identity, &(struct hydra_token){text, IDENTITY_TOKEN_MARGIN_MS + 5}, 100);
    assert_null(identity_token(identity, 105));
    identity_drop_token(identity, "old");
    assert_string_equal(identity_token(identity, 104), "new");
    identity_drop_token(identity, "new");
    assert_null(identity_token(identity, 104));
    identity_free(identity);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
