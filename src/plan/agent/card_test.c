#include "src/plan/agent/card.h"
#include "src/plan/agent/identity.h"
#include "src/plan/io_testkit.h"

#define OLD_NAME "/.well-known/agent.json"
#define NEW_NAME "/.well-known/agent-card.json"
#define CARD_1_0 "{'name':'a','supportedInterfaces':[{'url':'http://a'}]}"
#define CARD_0_3 "{'name':'a','url':'http://a'}"

static const struct plan_auth bearer = {.type = PLAN_AUTH_BEARER, .token = "key"};

struct scene {
    struct fake *fake;
    struct identity *identity;
    struct plan_request request;
    struct cards *cards;
    int done_count;
    struct card_wait wait;
    int ready_count;
};

static void count(void *arg)
{
    ++*(int *)arg;
}

static void begin(struct scene *scene, struct plan_agent *agents, size_t agent_count)
{
    *scene = (struct scene){
        .fake = fake_new(),
        .identity = identity_new(),
        .request = {.agents = agents, .agent_count = agent_count},
        .wait = {.on_ready = count, .arg = &scene->ready_count},
    };
    scene->cards = cards_discover(fake_io(scene->fake), scene->identity, &scene->request, count,
                                  &scene->done_count);
    assert_int_equal(scene->done_count, 0);
}

static void end(struct scene *scene)
{
    assert_int_equal(scene->done_count, 1);
    assert_int_equal(fake_timers(scene->fake) + fake_new_calls(scene->fake), 0);
    cards_free(scene->cards);
    identity_free(scene->identity);
    fake_free(scene->fake);
}

/* The next request, which must be for `url`, and must have the token or not. */
static struct fake_call *asked(struct scene *scene, const char *url, bool with_token)
{
    struct fake_call *call = fake_next_call(scene->fake);
    assert_string_equal(call->sent.url, url);
    assert_int_equal(jsonx_is(call->sent.headers, "Authorization", "Bearer key"), with_token);
    return call;
}

static void answer(struct scene *scene, const char *url, int status, const char *body)
{
    (*body == '{' ? fake_reply_json : fake_reply)(scene->fake, asked(scene, url, false), status,
                                                  body);
}

static const struct card *card_of(struct scene *scene, size_t agent)
{
    return cards_get(scene->cards, &scene->request.agents[agent]);
}

static bool await(struct scene *scene)
{
    return cards_await(scene->cards, scene->request.agents, &scene->wait);
}

TEST(the_card_gives_the_dialect_a_missing_path_and_the_last_slash_but_never_the_origin)
{
    static const char *const cases[][4] = {
        {"http://a.test", "{'name':'a','url':'http://b.test/rpc'}", "0.3", "/rpc"},
        {"http://a.test/v1?k=1#f", "{'name':'a','url':'http://b.test/rpc'}", "0.3", "/v1?k=1"},
        {"http://a.test/v1?k=1", "{'name':'a','url':'http://b.test/v1/'}", "0.3", "/v1/?k=1"},
        {"http://a.test/v1/", "{'name':'a','url':'http://b.test/v1'}", "0.3", "/v1"},
        {"http://a.test/v1?k=1", "{'name':'a','url':'x','agentTrust':{}}", "bindu", "/v1/?k=1"},
        {"http://a.test", "{'name':'a','url':'@b.test/rpc'}", "0.3", "/"},
        {"http://a.test", "{'name':'a','url':'http://a.test/a b'}", "0.3", "/"},
        {"http://a.test/",
         "{'name':'a','url':'http://a/g','preferredTransport':'GRPC',"
         "'additionalInterfaces':[{'transport':'JSONRPC','url':'http://a/j'}]}",
         "0.3", "/j"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct plan_agent agent = {.endpoint = cases[i][0]};
        struct scene scene;

        begin(&scene, &agent, 1);
        struct fake_call *call = fake_next_call(scene.fake);
        assert_json(jsonx_get(call->sent.headers, "A2A-Version"), "'1.0'");
        fake_reply_json(scene.fake, call, 200, cases[i][1]);
        assert_string_equal(card_of(&scene, 0)->dialect->name, cases[i][2]);
        assert_string_equal(card_of(&scene, 0)->path, cases[i][3]);
        assert_null(card_of(&scene, 0)->missing);
        assert_false(await(&scene));
        end(&scene);
    }
}

TEST(the_endpoint_its_nearest_parents_and_the_origin_are_asked_in_turn_with_the_query)
{
    static const char *const folders[] = {"/1/2/3/4", "/1/2/3", "/1/2", ""};
    struct plan_agent agent = {.endpoint = "http://a.test/1/2/3/4/?k=1"};
    struct scene scene;

    begin(&scene, &agent, 1);
    for (size_t i = 0; i < 2 * COUNT_OF(folders); i++) {
        char *url =
            buf_format("http://a.test%s%s?k=1", folders[i / 2], i % 2 ? NEW_NAME : OLD_NAME);
        assert_int_equal(fake_new_calls(scene.fake), 1);
        answer(&scene, url, 404, "");
        free(url);
    }
    assert_ptr_equal(card_of(&scene, 0)->dialect, &a2a_bindu);
    assert_contains(card_of(&scene, 0)->missing, "HTTP 404");
    assert_false(await(&scene));
    end(&scene);
}

TEST(a_place_is_asked_once_for_all_that_share_it_and_a_pin_beats_its_did)
{
    struct plan_agent agents[] = {
        {.endpoint = "http://a.test/", .auth = bearer},
        {.endpoint = "http://a.test/2", .trust.pinned_did = "did:key:pin"},
    };
    struct scene scene;

    begin(&scene, agents, 2);
    answer(&scene, "http://a.test" OLD_NAME, 200, "{'name':'NotFoundError'}");
    answer(&scene, "http://a.test/2" OLD_NAME, 404, "");
    answer(&scene, "http://a.test" NEW_NAME, 200,
           "{'id':'7','name':'a','url':'http://a.test','capabilities':{'extensions':"
           "[{'uri':'did::x'},{'uri':'did:bindu:a'}]}}");
    answer(&scene, "http://a.test/2" NEW_NAME, 200, "<html>");

    assert_ptr_equal(card_of(&scene, 0)->dialect, &a2a_bindu);
    assert_string_equal(card_of(&scene, 0)->did, "did:bindu:a");
    assert_string_equal(card_of(&scene, 0)->did_source, "observed");
    assert_null(card_of(&scene, 1)->missing);
    assert_string_equal(card_of(&scene, 1)->did, "did:key:pin");
    assert_string_equal(card_of(&scene, 1)->did_source, "pinned");
    end(&scene);
}

TEST(a_refusal_is_answered_with_credentials_and_that_card_is_no_other_agents)
{
    static const int refusals[] = {401, 403, 302};

    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        struct plan_agent agents[] = {{.endpoint = "http://a.test", .auth = bearer},
                                      {.endpoint = "http://a.test"}};
        struct scene scene;

        begin(&scene, agents, 2);
        answer(&scene, "http://a.test" OLD_NAME, refusals[i], "");
        fake_reply_json(scene.fake, asked(&scene, "http://a.test" OLD_NAME, true), 200, CARD_1_0);
        answer(&scene, "http://a.test" NEW_NAME, 404, "");
        assert_ptr_equal(card_of(&scene, 0)->dialect, &a2a_v1_0);
        assert_contains(card_of(&scene, 1)->missing, OLD_NAME ": HTTP ");
        end(&scene);
    }
}

TEST(a_host_that_shows_strangers_nothing_is_asked_again_with_credentials)
{
    struct plan_agent agent = {.endpoint = "http://a.test", .auth = bearer};
    struct scene scene;

    begin(&scene, &agent, 1);
    answer(&scene, "http://a.test" OLD_NAME, 404, "");
    answer(&scene, "http://a.test" NEW_NAME, 200, "<html>Sign in");
    fake_reply(scene.fake, asked(&scene, "http://a.test" OLD_NAME, true), 404, "");
    fake_reply_json(scene.fake, asked(&scene, "http://a.test" NEW_NAME, true), 200, CARD_1_0);
    assert_ptr_equal(card_of(&scene, 0)->dialect, &a2a_v1_0);
    end(&scene);
}

TEST(the_plan_goes_on_without_a_slow_card_and_a_call_waits_for_the_host_to_wake)
{
    struct plan_agent agent = {.endpoint = "http://a.test"};
    struct scene scene;

    begin(&scene, &agent, 1);
    struct fake_call *first = fake_next_call(scene.fake);
    fake_advance(scene.fake, CARD_TIMEOUT_MS - 1);
    assert_int_equal(scene.done_count, 0);
    fake_advance(scene.fake, 1);
    const struct card *guess = card_of(&scene, 0);

    assert_true(await(&scene));
    fake_advance(scene.fake, CARD_WAKE_MS - 1);
    fake_reply(scene.fake, first, 404, "");
    fake_advance(scene.fake, CARD_PATIENCE_MS - 1);
    assert_int_equal(scene.ready_count, 0);
    answer(&scene, "http://a.test" NEW_NAME, 200, CARD_1_0);
    assert_int_equal(scene.ready_count, 1);
    assert_ptr_equal(card_of(&scene, 0)->dialect, &a2a_v1_0);
    assert_contains(guess->missing, "no answer in time");
    end(&scene);
}

TEST(a_place_that_hangs_is_waited_for_once_and_then_a_further_card_will_do)
{
    for (int answers = 0; answers <= 1; answers++) {
        struct plan_agent agent = {.endpoint = "http://a.test"};
        struct scene scene;

        begin(&scene, &agent, 1);
        fake_next_call(scene.fake);
        fake_advance(scene.fake, CARD_TIMEOUT_MS);
        assert_true(await(&scene));
        struct fake_call *second = fake_next_call(scene.fake);
        if (answers)
            fake_reply_json(scene.fake, second, 200, CARD_0_3);
        fake_advance(scene.fake, (answers ? CARD_PATIENCE_MS : CARD_WAKE_MS) - 1);
        assert_int_equal(scene.ready_count, 0);
        fake_advance(scene.fake, 1);
        assert_int_equal(scene.ready_count, 1);
        assert_ptr_equal(card_of(&scene, 0)->dialect, answers ? &a2a_v0_3 : &a2a_bindu);
        assert_false(await(&scene));
        end(&scene);
    }
}

TEST(a_call_asks_again_after_a_failure_and_goes_on_asking_while_the_host_comes_up)
{
    struct plan_agent agent = {.endpoint = "http://a.test"};
    struct scene scene;

    begin(&scene, &agent, 1);
    fake_end(scene.fake, fake_next_call(scene.fake), PLAN_CALL_UNREACHABLE);
    fake_end(scene.fake, fake_next_call(scene.fake), PLAN_CALL_UNREACHABLE);
    assert_true(await(&scene));
    answer(&scene, "http://a.test" OLD_NAME, 503, "");
    answer(&scene, "http://a.test" NEW_NAME, 502, "");
    assert_int_equal(fake_new_calls(scene.fake), 0);

    fake_advance(scene.fake, CARD_RETRY_MS);
    answer(&scene, "http://a.test" OLD_NAME, 404, "");
    answer(&scene, "http://a.test" NEW_NAME, 200, CARD_1_0);
    assert_int_equal(scene.ready_count, 1);
    assert_ptr_equal(card_of(&scene, 0)->dialect, &a2a_v1_0);
    end(&scene);
}

TEST(a_host_that_stays_down_delays_only_the_first_call)
{
    struct plan_agent agent = {.endpoint = "http://a.test"};
    struct scene scene;

    begin(&scene, &agent, 1);
    for (int ms = 0; ms <= CARD_PATIENCE_MS; ms++) {
        while (fake_new_calls(scene.fake))
            fake_reply(scene.fake, fake_next_call(scene.fake), 502, "");
        assert_true(ms > 0 || await(&scene));
        while (fake_new_calls(scene.fake))
            fake_reply(scene.fake, fake_next_call(scene.fake), 502, "");
        fake_advance(scene.fake, 1);
    }
    assert_int_equal(scene.ready_count, 1);

    assert_true(await(&scene));
    answer(&scene, "http://a.test" OLD_NAME, 502, "");
    answer(&scene, "http://a.test" NEW_NAME, 502, "");
    assert_int_equal(scene.ready_count, 2);
    assert_string_equal(card_of(&scene, 0)->missing, OLD_NAME ": HTTP 502");
    end(&scene);
}

TEST(a_wait_that_is_dropped_is_not_heard_of)
{
    struct plan_agent agent = {.endpoint = "http://a.test"};
    struct scene scene;

    begin(&scene, &agent, 1);
    assert_true(await(&scene));
    card_wait_drop(&scene.wait);
    answer(&scene, "http://a.test" OLD_NAME, 200, CARD_0_3);
    fake_next_call(scene.fake);
    assert_int_equal(scene.ready_count, 0);
    end(&scene);
}

/* The driver enforces the limit: see net/http_test.c for its edge. */
TEST(a_card_may_fill_its_limit_and_one_beyond_is_passed_over)
{
    struct plan_agent agent = {.endpoint = "http://a.test"};
    char *card = buf_format("%-*s", (int)CARD_MAX_BYTES, "{\"name\":\"a\",\"url\":\"/small\"}");
    struct scene scene;

    begin(&scene, &agent, 1);
    struct fake_call *call = fake_next_call(scene.fake);
    fake_head(scene.fake, call, 200, NULL);
    fake_bytes(scene.fake, call, "{\"name\":\"a\",\"url\":\"/large\"}");
    fake_end(scene.fake, call, PLAN_CALL_TOO_LARGE);

    call = fake_next_call(scene.fake);
    assert_int_equal(call->sent.max_reply_bytes, CARD_MAX_BYTES);
    fake_reply(scene.fake, call, 200, card);
    assert_string_equal(card_of(&scene, 0)->path, "/small");
    free(card);
    end(&scene);
}

TEST(with_no_agent_there_is_no_wait)
{
    struct scene scene;
    begin(&scene, NULL, 0);
    fake_advance(scene.fake, 0);
    end(&scene);
}

TEST(a_card_only_stands_in_while_a_nearer_folder_has_yet_to_answer)
{
    struct plan_agent agent = {.endpoint = "http://a.test/one"};
    struct scene scene;

    begin(&scene, &agent, 1);
    struct fake_call *nearest = fake_next_call(scene.fake);
    fake_advance(scene.fake, CARD_TIMEOUT_MS);
    assert_true(await(&scene));
    answer(&scene, "http://a.test/one" NEW_NAME, 404, "");
    answer(&scene, "http://a.test" OLD_NAME, 200, CARD_0_3);
    answer(&scene, "http://a.test" NEW_NAME, 404, "");
    fake_advance(scene.fake, CARD_PATIENCE_MS);
    assert_ptr_equal(card_of(&scene, 0)->dialect, &a2a_v0_3);
    assert_true(card_of(&scene, 0)->is_stand_in);

    fake_reply(scene.fake, nearest, 404, "");
    assert_false(card_of(&scene, 0)->is_stand_in);
    end(&scene);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
