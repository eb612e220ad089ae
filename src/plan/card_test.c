#include "src/plan/card.h"
#include "src/plan/io_testkit.h"

struct scene {
    struct fake *fake;
    struct plan_request request;
    struct cards *cards;
    int done_count;
};

static void on_done(void *arg)
{
    struct scene *scene = arg;
    scene->done_count++;
}

static void begin(struct scene *scene, struct plan_agent *agents, size_t count)
{
    *scene =
        (struct scene){.fake = fake_new(), .request = {.agents = agents, .agent_count = count}};
    scene->cards = cards_discover(fake_io(scene->fake), &scene->request, on_done, scene);
    assert_int_equal(scene->done_count, 0);
}

static void end(struct scene *scene)
{
    assert_int_equal(scene->done_count, 1);
    assert_int_equal(fake_timers(scene->fake), 0);
    cards_free(scene->cards);
    fake_free(scene->fake);
}

TEST(the_card_gives_the_dialect_and_a_missing_path_but_never_the_origin)
{
    static const char *const cases[][4] = {
        {"http://a.test", "{'name':'a','url':'http://b.test/rpc'}", "0.3", "/rpc"},
        {"http://a.test/v1?k=1#f", "{'name':'a','url':'http://b.test/rpc'}", "0.3", "/v1?k=1"},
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
        assert_string_equal(call->sent.url, "http://a.test/.well-known/agent.json");
        fake_reply_json(scene.fake, call, 200, cases[i][1]);
        assert_string_equal(cards_get(scene.cards, &agent)->dialect->name, cases[i][2]);
        assert_string_equal(cards_get(scene.cards, &agent)->path, cases[i][3]);
        end(&scene);
    }
}

TEST(an_origin_is_searched_once_at_both_paths_and_a_pin_beats_its_did)
{
    struct plan_agent agents[] = {
        {.endpoint = "http://a.test/1", .auth = {.type = PLAN_AUTH_BEARER, .token = "key"}},
        {.endpoint = "http://a.test/2", .trust.pinned_did = "did:key:pin"},
    };
    struct scene scene;

    begin(&scene, agents, 2);
    assert_int_equal(fake_new_calls(scene.fake), 1);
    fake_reply(scene.fake, fake_next_call(scene.fake), 200, "<html>");
    struct fake_call *call = fake_next_call(scene.fake);
    assert_string_equal(call->sent.url, "http://a.test/.well-known/agent-card.json");
    assert_null(jsonx_get(call->sent.headers, "Authorization"));
    fake_reply_json(scene.fake, call, 200,
                    "{'id':'7','name':'a','url':'http://a.test','capabilities':{'extensions':"
                    "[{'uri':'did::x'},{'uri':'did:bindu:a'}]}}");

    assert_ptr_equal(cards_get(scene.cards, &agents[0])->dialect, &a2a_bindu);
    assert_string_equal(cards_get(scene.cards, &agents[0])->did, "did:bindu:a");
    assert_string_equal(cards_get(scene.cards, &agents[0])->did_source, "observed");
    assert_string_equal(cards_get(scene.cards, &agents[1])->did, "did:key:pin");
    assert_string_equal(cards_get(scene.cards, &agents[1])->did_source, "pinned");
    end(&scene);
}

TEST(all_cards_share_one_time_limit_and_no_card_means_bindu)
{
    struct plan_agent agents[] = {{.endpoint = "http://a.test"}, {.endpoint = "http://b.test"}};
    struct scene scene;

    begin(&scene, agents, 2);
    struct fake_call *hung = fake_next_call(scene.fake);
    struct fake_call *slow = fake_next_call(scene.fake);
    fake_advance(scene.fake, CARD_TIMEOUT_MS - 1);
    fake_reply(scene.fake, slow, 404, "");
    assert_int_equal(scene.done_count, 0);
    fake_advance(scene.fake, 1);

    assert_true(fake_next_call(scene.fake)->cancelled);
    assert_true(hung->cancelled);
    assert_ptr_equal(cards_get(scene.cards, &agents[0])->dialect, &a2a_bindu);
    assert_null(cards_get(scene.cards, &agents[0])->did);
    end(&scene);
}

TEST(where_the_origin_has_no_card_each_endpoint_is_asked_for_its_own)
{
    struct plan_agent agents[] = {{.endpoint = "http://a.test/"},
                                  {.endpoint = "http://a.test/tides/?k=1"}};
    struct scene scene;

    begin(&scene, agents, 2);
    for (int i = 0; i < 3; i++)
        fake_reply(scene.fake, fake_next_call(scene.fake), 404, "");
    struct fake_call *call = fake_next_call(scene.fake);
    assert_string_equal(call->sent.url, "http://a.test/tides/.well-known/agent-card.json");
    assert_json(jsonx_get(call->sent.headers, "A2A-Version"), "'1.0'");
    fake_reply_json(scene.fake, call, 200,
                    "{'name':'a','supportedInterfaces':[{'url':'http://a'}]}");

    assert_ptr_equal(cards_get(scene.cards, &agents[0])->dialect, &a2a_bindu);
    assert_ptr_equal(cards_get(scene.cards, &agents[1])->dialect, &a2a_v1_0);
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
    assert_string_equal(cards_get(scene.cards, &agent)->path, "/small");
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_card_gives_the_dialect_and_a_missing_path_but_never_the_origin),
        cmocka_unit_test(an_origin_is_searched_once_at_both_paths_and_a_pin_beats_its_did),
        cmocka_unit_test(all_cards_share_one_time_limit_and_no_card_means_bindu),
        cmocka_unit_test(where_the_origin_has_no_card_each_endpoint_is_asked_for_its_own),
        cmocka_unit_test(a_card_may_fill_its_limit_and_one_beyond_is_passed_over),
        cmocka_unit_test(with_no_agent_there_is_no_wait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
