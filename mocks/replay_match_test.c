#include "mocks/replay_match.h"

#include "mocks/fixture_testkit.h"

#define SEND(text, task)                                                                           \
    "{'method':'message/send','params':{'message':{'taskId':'" task "','parts':[{'text':'" text    \
    "'}]}}}"
#define POLL(task) "{'method':'tasks/get','params':{'taskId':'" task "'}}"

static struct fixture fixture;
static struct replay_matcher *matcher;
static struct error error;

static int record_two_tasks(void **state __attribute__((unused)))
{
    testkit_exchange(&fixture, "POST /", SEND("one", "t1"), "sent one");
    testkit_exchange(&fixture, "POST /", SEND("two", "t2"), "sent two");
    testkit_exchange(&fixture, "POST /", POLL("t1"), "one works");
    testkit_exchange(&fixture, "POST /", POLL("t2"), "two is done");
    testkit_exchange(&fixture, "POST /", POLL("t1"), "one is done");
    testkit_exchange(&fixture, "GET /skills?page=1", "", "page 1");
    testkit_exchange(&fixture, "GET /skills?page=2", "", "page 2");
    headers_add(&testkit_exchange(&fixture, "POST /", SEND("one", "t3"), "paid")->request.headers,
                "X-PAYMENT", "[redacted]");
    testkit_exchange(&fixture, "GET /models", "", "another party's")->party[0] = 'x';
    matcher = replay_matcher_new(&fixture, FIXTURE_AGENT);
    return 0;
}

static int forget(void **state __attribute__((unused)))
{
    replay_matcher_free(matcher);
    fixture_release(&fixture);
    return 0;
}

static const char *reply_to(const struct replay_request *request)
{
    const struct fixture_exchange *exchange = replay_matcher_pick(matcher, request, &error);
    return exchange ? buf_text(&exchange->response.body) : error.message;
}

static const char *post_with(const char *body, const struct headers *headers)
{
    json_t *json = testkit_json(body);
    const char *reply =
        reply_to(&(struct replay_request){.method = "POST", .headers = headers, .json = json});
    json_decref(json);
    return reply;
}

static const char *post(const char *body)
{
    return post_with(body, NULL);
}

static const char *get(const char *path, const char *query)
{
    return reply_to(&(struct replay_request){"GET", span_of(path), span_of(query)});
}

TEST(a_message_is_matched_by_its_text_in_any_order)
{
    assert_string_equal(post(SEND("two", "new")), "sent two");
    assert_string_equal(post(SEND("one", "new")), "sent one");
}

TEST(other_text_gets_the_first_reply_that_is_unserved)
{
    assert_string_equal(post(SEND("one", "new")), "sent one");
    assert_string_equal(post(SEND("three", "new")), "sent two");
}

TEST(polls_follow_their_own_task_and_the_last_repeats)
{
    assert_string_equal(post(POLL("t1")), "one works");
    assert_string_equal(post(POLL("t1")), "one is done");
    assert_string_equal(post(POLL("t1")), "one is done");
    assert_string_equal(post("{'method':'tasks/get','params':{'id':'t2'}}"), "two is done");
}

TEST(a_poll_by_the_clients_own_name_follows_the_latest_message)
{
    assert_string_equal(post(SEND("two", "mine")), "sent two");
    assert_string_equal(post(POLL("mine")), "two is done");
}

TEST(parallel_tasks_that_the_client_named_are_kept_apart)
{
    assert_string_equal(post(SEND("two", "second")), "sent two");
    assert_string_equal(post(SEND("one", "first")), "sent one");
    assert_string_equal(post(POLL("second")), "two is done");
    assert_string_equal(post(POLL("first")), "one works");
}

TEST(only_a_payment_gets_the_paid_reply)
{
    for (int i = 0; i < 3; i++)
        assert_string_equal(post(SEND("one", "new")), "sent one");
    struct headers headers = {0};
    headers_add(&headers, "x-payment", "e30=");
    assert_string_equal(post_with(SEND("one", "new"), &headers), "paid");
    headers_release(&headers);
}

TEST(a_query_narrows_the_choice)
{
    assert_string_equal(get("/skills/", "?page=2"), "page 2");
    assert_string_equal(get("/skills", NULL), "page 1");
}

TEST(a_miss_names_the_request_and_what_was_recorded)
{
    assert_string_equal(post("{'method':'tasks/cancel'}"),
                        "the fixture has no recording of POST / tasks/cancel; it has "
                        "POST / message/send, POST / tasks/get, GET /skills, "
                        "POST / message/send with a payment");
    assert_contains(get("/models", NULL), "no recording of GET /models");
}

#define MESSAGE(members) "{'method':'message/send','params':{'message':{" members "}}}"
#define YES "'parts':[{'text':'yes'}]"

TEST(messages_with_one_text_are_told_apart_by_all_that_they_carry)
{
    static const char *const bodies[] = {
        MESSAGE(YES),
        MESSAGE(YES ",'metadata':{'skillId':'book'}"),
        MESSAGE(YES ",'metadata':{'skillId':'cancel'}"),
        MESSAGE("'parts':[{'text':'yes'},{'data':{'seat':1}}]"),
        MESSAGE("'parts':[{'text':'yes'},{'data':{'seat':2}}]"),
        MESSAGE("'parts':[{'text':'yes'},{'file':{'uri':'a'}}]"),
        MESSAGE(YES ",'taskId':'t1'"),
        MESSAGE(YES ",'taskId':'t2'"),
        MESSAGE(YES ",'contextId':'c1'"),
        "{'id':1,'method':'tasks/list','params':{'pageToken':'1'}}",
        "{'id':2,'method':'tasks/list','params':{'pageToken':'2'}}",
        "{'method':'tasks/get','params':{'id':'t1'}}",
        "{'method':'tasks/get','params':{'id':'t1','historyLength':0}}",
    };
    for (size_t i = 0; i < COUNT_OF(bodies); i++)
        testkit_exchange(&fixture, "POST /", bodies[i], "");
    matcher = replay_matcher_new(&fixture, FIXTURE_AGENT);
    for (size_t i = COUNT_OF(bodies); i-- > 0;) {
        json_t *json = testkit_json(bodies[i]);
        json_object_set_new(json, "id", json_string("new"));
        struct replay_request request = {.method = "POST", .json = json};
        assert_ptr_equal(replay_matcher_pick(matcher, &request, &error), &fixture.exchanges[i]);
        json_decref(json);
    }
}

TEST(only_a_request_with_its_credential_gets_the_reply_that_needed_one)
{
    struct headers headers = {0};
    headers_add(&headers, "x-badge", "any");
    testkit_exchange(&fixture, "POST /", MESSAGE(YES), "refused");
    headers_add(&testkit_exchange(&fixture, "POST /", MESSAGE(YES), "let in")->request.headers,
                "X-Badge", "[redacted]");
    matcher = replay_matcher_new(&fixture, FIXTURE_AGENT);
    assert_string_equal(post_with(MESSAGE(YES), &headers), "let in");
    assert_string_equal(post(MESSAGE(YES)), "refused");
    assert_string_equal(post(SEND("other", "new")), "refused");
    headers_release(&headers);
}

#define RECORDED(test) cmocka_unit_test_setup_teardown(test, record_two_tasks, forget)

int main(void)
{
    const struct CMUnitTest tests[] = {
        RECORDED(a_message_is_matched_by_its_text_in_any_order),
        RECORDED(other_text_gets_the_first_reply_that_is_unserved),
        RECORDED(polls_follow_their_own_task_and_the_last_repeats),
        RECORDED(a_poll_by_the_clients_own_name_follows_the_latest_message),
        RECORDED(parallel_tasks_that_the_client_named_are_kept_apart),
        RECORDED(only_a_payment_gets_the_paid_reply),
        cmocka_unit_test_teardown(messages_with_one_text_are_told_apart_by_all_that_they_carry,
                                  forget),
        cmocka_unit_test_teardown(only_a_request_with_its_credential_gets_the_reply_that_needed_one,
                                  forget),
        RECORDED(a_query_narrows_the_choice),
        RECORDED(a_miss_names_the_request_and_what_was_recorded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
