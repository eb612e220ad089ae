#include "mocks/addresses.h"

#include "mocks/fixture_testkit.h"

static const char *stand_in(void *arg, const char *origin)
{
    (void)arg;
    (void)origin;
    return "http://X";
}

/* With no `after`, the text must stay as it is. */
static void assert_replaced(const struct addresses *addresses, const char *text, const char *after)
{
    struct edits edits = {0};
    struct buf out = {0};
    addresses_find(addresses, span_of(text), stand_in, NULL, &edits);
    edits_apply(&edits, span_of(text), &out);
    assert_string_equal(buf_text(&out), after ? after : text);
    buf_release(&out);
    edits_release(&edits);
}

TEST(an_origin_is_found_in_every_spelling_and_no_other_is)
{
    struct addresses addresses = {0};
    addresses_add(&addresses, span_of("https://agent.example/a2a"));
    addresses_add(&addresses, span_of("http://127.0.0.1:3773"));
    static const char *const cases[][2] = {
        {"See https://agent.example.", "See http://X."},
        {"<HTTPS://Agent.Example:443/a?b>", "<http://X/a?b>"},
        {"\"https:\\/\\/agent.example\\/a\"", "\"http://X\\/a\""},
        {"https://me:pw@agent.example/", "http://me:pw@X/"},
        {"http://localhost:3773 http://[::1]:3773 0.0.0.0:3773", "http://X http://X X"},
        {"ws://127.0.0.1:3773/feed", "ws://X/feed"},
        {"https://agent.example.org https://my-agent.example https://agent.example:8443"},
        {"http://agent.example http://127.0.0.1:37730 did:web:localhost:3773 agent.example"},
        {"https://agent.example@other.example/ :// http:// : 12:30"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_replaced(&addresses, cases[i][0], cases[i][1]);
    addresses_release(&addresses);
}

TEST(a_card_and_a_move_name_more_of_them)
{
    struct fixture fixture = {0};
    testkit_exchange(&fixture, "POST /", "",
                     "{'result':{'skills':[],'documentationUrl':'http://docs',"
                     "'supportedInterfaces':[{'url':'http://rpc/a'},{'url':'grpc:50051'}]}}");
    testkit_exchange(&fixture, "POST /", "", "{'url':'http://no-card'}");
    for (int status = 302; status <= 308; status += 6) {
        struct fixture_response *response = &testkit_exchange(&fixture, "POST /", "", "")->response;
        response->status = status;
        headers_add(&response->headers, "Location", status == 302 ? "http://login" : "http://new");
    }
    struct addresses addresses = {0};
    for (size_t i = 0; i < fixture.count; i++)
        addresses_learn(&addresses, &fixture.exchanges[i]);
    assert_replaced(&addresses, "http://rpc grpc:50051 http://new", "http://X X http://X");
    assert_replaced(&addresses, "http://docs http://no-card http://login", NULL);
    addresses_release(&addresses);
    fixture_release(&fixture);
}

TEST(only_what_may_become_an_origin_is_held_back)
{
    assert_int_equal(addresses_count_unfinished(span_of("see htt")), 3);
    assert_int_equal(addresses_count_unfinished(span_of("\"http:\\/\\/a:8")), 12);
    assert_int_equal(addresses_count_unfinished(span_of("http://a:80/b")), 0);
    assert_int_equal(addresses_count_unfinished(span_of("data: http://a\n\n")), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_origin_is_found_in_every_spelling_and_no_other_is),
        cmocka_unit_test(a_card_and_a_move_name_more_of_them),
        cmocka_unit_test(only_what_may_become_an_origin_is_held_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
