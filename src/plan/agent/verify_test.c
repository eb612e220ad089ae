#include "src/plan/agent/verify.h"

#include "src/plan/io_testkit.h"

#define OLD_SEED "the seed before the restart....."
#define NEW_SEED "the seed after the restart......"
#define DID "did:bindu:a:b:c"

struct world {
    struct fake *fake;
    struct identity *identity;
    struct plan_agent agent;
    json_t *parts; /* of the task's one artifact */
    struct a2a_reply task;
    json_t *artifacts;
    struct verify *verify;
    const struct verify_result *result;
};

static void begin(struct world *world)
{
    *world = (struct world){
        .fake = fake_new(),
        .identity = identity_new(),
        .agent = {.endpoint = "http://agent.test/a/?k=v", .trust.verify_did = true},
        .parts = json_array(),
    };
    world->artifacts = json_pack("[{so}]", "parts", world->parts);
    world->task = (struct a2a_reply){.phase = A2A_COMPLETED, .artifacts = world->artifacts};
}

static void end(struct world *world)
{
    verify_free(world->verify);
    json_decref(world->artifacts);
    identity_free(world->identity);
    fake_free(world->fake);
}

static json_t *add_signed(struct world *world, const char *seed)
{
    struct buf bytes = {0}, text = {0};

    crypto_ed25519_sign(&bytes, span_of(seed), span_of("hi"));
    crypto_base58_encode(&text, buf_span(&bytes));
    json_t *part =
        json_pack("{ss s{ss}}", "text", "hi", "metadata", DID_SIGNATURE_KEY, buf_text(&text));
    json_array_append_new(world->parts, part);
    buf_release(&text);
    buf_release(&bytes);
    return part;
}

static void on_done(void *arg, const struct verify_result *result)
{
    struct world *world = arg;
    world->result = result;
}

static void start(struct world *world)
{
    verify_free(world->verify);
    world->result = NULL;
    world->verify = verify_start(&(struct verify_options){
        .io = fake_io(world->fake),
        .identity = world->identity,
        .agent = &world->agent,
        .did = DID,
        .task = &world->task,
        .on_done = on_done,
        .arg = world,
    });
    assert_null(world->result);
    fake_advance(world->fake, 0);
}

static void serve_document(struct world *world, const char *did, const char *seed)
{
    struct did_key key = did_key_from_seed(span_of(seed));
    json_t *document = did_document_new(did, &key);
    char *body = jsonx_dump(document);

    fake_reply(world->fake, fake_next_call(world->fake), 200, body);
    free(body);
    json_decref(document);
}

static void assert_verdict(struct world *world, const char *word)
{
    assert_int_equal(fake_new_calls(world->fake), 0);
    assert_string_equal(world->result ? world->result->verified : "none yet", word);
    assert_int_equal(world->result && world->result->error, span_is(span_of(word), "no"));
}

/* Opens a world in which the old key is remembered, and the task has a part signed with it. */
static void begin_acquainted(struct world *world)
{
    begin(world);
    add_signed(world, OLD_SEED);
    start(world);
    serve_document(world, DID, OLD_SEED);
    assert_verdict(world, "yes");
}

TEST(the_document_is_asked_for_below_the_endpoint_within_limits)
{
    struct world world;

    begin(&world);
    add_signed(&world, OLD_SEED);
    start(&world);
    struct fake_call *call = fake_next_call(world.fake);
    assert_string_equal(call->sent.url, "http://agent.test/a/did/resolve?k=v");
    assert_json(call->json, "{'did':'" DID "'}");
    assert_int_equal(call->sent.timeout_ms, VERIFY_TIMEOUT_MS);
    assert_int_equal(call->sent.max_reply_bytes, VERIFY_MAX_DOCUMENT_BYTES);
    fake_end(world.fake, call, PLAN_CALL_TOO_LARGE);
    assert_verdict(&world, "unknown");
    assert_json(world.result->signatures, "null");
    end(&world);
}

TEST(a_key_that_changed_in_a_restart_is_fetched_once_and_then_remembered)
{
    struct world world;

    begin_acquainted(&world);
    json_array_clear(world.parts);
    add_signed(&world, NEW_SEED);
    start(&world);
    serve_document(&world, DID, NEW_SEED);
    assert_verdict(&world, "yes");
    start(&world);
    assert_verdict(&world, "yes");
    end(&world);
}

TEST(a_forgery_fails_after_one_refresh_whether_or_not_that_is_answered)
{
    struct world world;

    begin_acquainted(&world);
    add_signed(&world, NEW_SEED);
    start(&world);
    serve_document(&world, DID, OLD_SEED);
    assert_verdict(&world, "no");
    assert_json(world.result->signatures, "{'ok':false,'signed':2,'verified':1,'unsigned':0}");

    start(&world);
    fake_reply(world.fake, fake_next_call(world.fake), 404, "");
    assert_verdict(&world, "no");
    end(&world);
}

TEST(the_key_in_a_document_for_another_did_is_neither_used_nor_remembered)
{
    struct world world;

    begin(&world);
    add_signed(&world, OLD_SEED);
    start(&world);
    serve_document(&world, "did:bindu:other", OLD_SEED);
    assert_verdict(&world, "no");
    start(&world);
    assert_int_equal(fake_new_calls(world.fake), 1);
    end(&world);
}

TEST(nothing_that_is_shown_unsigned_hides_behind_a_valid_signature)
{
    static const char *const parts[] = {"{'text':'x'}", "{'data':[]}", "{'file':{}}",
                                        "{'url':'http://x.test'}", "{'raw':'eA=='}"};
    struct world world;

    begin_acquainted(&world);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        json_array_append_new(world.parts, testkit_json(parts[i]));
        start(&world);
        assert_verdict(&world, "unsigned");
        json_array_remove(world.parts, 1);
    }

    world.task.phase = A2A_PAUSED;
    start(&world);
    assert_verdict(&world, "yes");
    json_t *message = testkit_json("{'parts':[{'text':'x'}]}");
    world.task.message = message;
    start(&world);
    assert_verdict(&world, "unsigned");
    world.task.message = NULL;
    json_decref(message);

    world.task.phase = A2A_COMPLETED;
    json_object_set_new(json_array_get(world.parts, 0), "data", json_object());
    start(&world);
    assert_verdict(&world, "unsigned");
    end(&world);
}

TEST(an_answer_that_is_only_a_message_is_checked_too)
{
    struct world world;

    begin(&world);
    add_signed(&world, NEW_SEED);
    world.task.message = json_array_get(world.artifacts, 0);
    world.task.artifacts = NULL;
    start(&world);
    serve_document(&world, DID, OLD_SEED);
    assert_verdict(&world, "no");
    end(&world);
}

TEST(one_signature_past_the_limit_fails_the_answer)
{
    struct world world;

    begin_acquainted(&world);
    while (json_array_size(world.parts) < VERIFY_MAX_SIGNATURES)
        json_array_append(world.parts, json_array_get(world.parts, 0));
    start(&world);
    assert_verdict(&world, "yes");
    add_signed(&world, OLD_SEED);
    start(&world);
    assert_verdict(&world, "no");
    assert_contains(world.result->error, "more than 1000 signed parts");
    end(&world);
}

TEST(a_required_signature_must_cover_every_part_and_have_a_key)
{
    struct world world;

    begin_acquainted(&world);
    world.agent.trust.require_signature = true;
    start(&world);
    assert_verdict(&world, "yes");
    json_array_append_new(world.parts, json_pack("{ss}", "text", "and more"));
    start(&world);
    assert_verdict(&world, "no");
    assert_json(world.result->signatures, "{'ok':false,'signed':1,'verified':1,'unsigned':1}");

    json_array_remove(world.parts, 1);
    world.agent.endpoint = "http://other.test";
    start(&world);
    fake_reply(world.fake, fake_next_call(world.fake), 404, "");
    assert_verdict(&world, "no");
    assert_contains(world.result->error, "no key was found");
    end(&world);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
