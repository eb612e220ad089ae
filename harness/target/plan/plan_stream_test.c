#include "harness/target/plan/plan_stream.h"

#include "src/base/testkit.h"

#define FRAME(name, data) "event: " name "\ndata: " data "\n\n"
#define EVENT(name) FRAME(name, "{}")
#define DELTA(text) FRAME("text.delta", "{\"delta\":\"" text "\"}")
#define OPENING EVENT("session")
#define CLOSING EVENT("final") EVENT("done")

static void check(struct span bytes, const char *verdict)
{
    struct event_stream stream = {0};
    struct error error;
    bool ok = plan_stream_feed(&stream, bytes, &error) && plan_stream_end(&stream, &error);
    assert_contains(ok ? "valid" : error.message, verdict);
    assert_int_equal(ok, span_is(span_of(verdict), "valid"));
    event_stream_release(&stream);
}

TEST(each_rule_is_held)
{
    static const char *const cases[][2] = {
        {OPENING EVENT("anything") CLOSING, "valid"},
        {OPENING EVENT("error") EVENT("done"), "valid"},
        {OPENING EVENT("duplicate") EVENT("done") ": bye\n\n", "valid"},
        {"event: ping\n\n" OPENING CLOSING, "valid"},
        {OPENING "event: final\n\n", "event 2 (final) has no data"},
        {OPENING OPENING, "event 2 is a second session"},
        {OPENING EVENT("plan") DELTA("a") EVENT("plan"), "event 4 is a second plan"},
        {"", "no event"},
        {EVENT("plan") OPENING CLOSING, "starts with plan"},
        {OPENING EVENT("final"), "ended after final, with no done"},
        {OPENING EVENT("done"), "done came with no final"},
        {OPENING FRAME("plan", "{\"session_id\":\"other\"}"), "(plan) has another session_id"},
        {OPENING EVENT("error") CLOSING, "final came after error"},
        {OPENING EVENT("final") DELTA("a") EVENT("done"), "text.delta came after final"},
        {OPENING CLOSING EVENT("done"), "done came after done"},
        {OPENING "data: {}\n\n", "event 2 has no name"},
        {OPENING FRAME("plan", "[]"), "event 2 (plan) is no JSON object: []"},
        {OPENING FRAME("plan", "{"), "is no JSON object: {"},
        {OPENING EVENT("text.delta"), "no text in its delta"},
        {OPENING CLOSING "data: {}\n", "invalid SSE at line 11"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check(span_of(cases[i][0]), cases[i][1]);

    static const char nul_in_name[] = EVENT("session\0x");
    check((struct span){nul_in_name, sizeof nul_in_name - 1}, "NUL in its name");
}

TEST(the_number_of_events_is_bounded)
{
    struct buf bytes = {0};
    buf_add_text(&bytes, OPENING);
    for (size_t i = 3; i < EVENT_STREAM_MAX_EVENTS; i++)
        buf_add_text(&bytes, EVENT("a"));
    buf_add_text(&bytes, CLOSING);

    struct event_stream stream = {0};
    struct error error;
    assert_true(plan_stream_feed(&stream, buf_span(&bytes), &error));
    assert_false(plan_stream_feed(&stream, span_of(EVENT("a")), &error));
    assert_contains(error.message, "more than");
    event_stream_release(&stream);
    buf_release(&bytes);
}

TEST(a_stream_gives_its_answer_names_and_data)
{
    struct event_stream stream = {0};
    struct error error;
    assert_true(plan_stream_feed(&stream, span_of(OPENING DELTA("a") DELTA("b")), &error));
    json_t *views = json_pack("[ooo]", plan_stream_answer(&stream), event_stream_names(&stream),
                              event_stream_data(&stream, "text.delta"));
    assert_json(views, "['ab', ['session', 'text.delta', 'text.delta'], "
                       "[{'delta': 'a'}, {'delta': 'b'}]]");
    json_decref(views);
    event_stream_release(&stream);
}

TEST(a_character_may_be_cut_between_two_deltas)
{
    static const char *const cases[][2] = {
        {OPENING DELTA("a\\ud83d") DELTA("\\uDEA2b"), "a🚢b"},
        {OPENING DELTA("\\ud83d\\udea2\\ud83d") DELTA("\\udea2"), "🚢🚢"},
        {OPENING DELTA("\\\\ud83d") DELTA("\\udea2"), "\\ud83d\uFFFD"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct event_stream stream = {0};
        struct error error;
        assert_true(plan_stream_feed(&stream, span_of(cases[i][0]), &error));
        json_t *answer = plan_stream_answer(&stream);
        assert_string_equal(json_string_value(answer), cases[i][1]);
        json_decref(answer);
        event_stream_release(&stream);
    }
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
