/*
 * The frozen recorded runs, held to what their gateway sent when they were recorded. So no change
 * to today's reference gateway touches this, and any change to what a stored snapshot means does.
 */
#include "harness/snapshot/compare.h"
#include "harness/snapshot/completion.h"
#include "harness/target/plan/plan_stream.h"
#include "mocks/fixture/fixture.h"
#include "src/base/testkit.h"

static bool keep_change(void *told, const struct change *change)
{
    buf_add_text(told, change->lines);
    return false;
}

static void load(struct fixture *fixture, int format, const char *name)
{
    struct error error;
    char *folder = buf_format("ci/tests/formats/%d/run/%s", format, name);
    if (!fixture_load(fixture, folder, &error))
        fail_msg("%s", error.message);
    free(folder);
}

/* Makes the snapshots of the requests that `party` answered, as a replay would. */
static void repeat_requests(struct snapshots *recorded, struct snapshots *actual,
                            const struct fixture *fixture, const char *party)
{
    for (const struct fixture_exchange *at = fixture->exchanges;
         at < fixture->exchanges + fixture->count; at++) {
        if (strcmp(at->party, party) != 0)
            continue;
        struct snapshot_request request = {at->request.method, at->request.target,
                                           &at->request.headers, buf_span(&at->request.body)};
        struct snapshot *snapshot = strcmp(party, FIXTURE_AGENT) == 0
                                        ? snapshots_add_agent_request(actual, "echo", &request)
                                        : snapshots_add_llm_request(actual, 0, &request);
        if (snapshot)
            compare_pair(recorded, snapshot, actual->made_up);
        json_t *said = completion_read(request.target, buf_span(&at->response.body));
        made_up_note_given_value(actual->made_up, said);
        json_decref(said);
    }
}

static void check(int format, bool calls_the_agent, const char *wanted)
{
    struct error error;
    struct fixture traffic = {0}, agent = {0};
    struct snapshots recorded = {0};
    struct event_stream stream = {0};
    load(&traffic, format, "step-1/traffic");
    load(&agent, format, "agents/echo");
    char *folder = buf_format("ci/tests/formats/%d/run/step-1", format);
    assert_true(snapshots_load(&recorded, folder, &error));
    assert_int_equal(recorded.format, format);
    assert_true(plan_stream_feed(&stream, buf_span(&traffic.exchanges[0].response.body), &error));

    struct snapshots actual = {format, json_incref(jsonx_get(traffic.source, SNAPSHOTS_ALIASES)),
                               made_up_new(NULL)};
    made_up_begin_step(actual.made_up, 1, 0, jsonx_get(traffic.source, SNAPSHOTS_MADE_UP));
    repeat_requests(&recorded, &actual, &traffic, SNAPSHOTS_LLM_PARTY);
    if (calls_the_agent)
        repeat_requests(&recorded, &actual, &agent, FIXTURE_AGENT);
    snapshots_add_stream(&actual, &stream);
    struct buf told = {0};
    compare_snapshots(
        &(struct comparison){{.accepts = keep_change, .arg = &told}, .is_whole = true}, &recorded,
        &actual);
    if (*wanted)
        assert_contains(buf_text(&told), wanted);
    else
        assert_string_equal(buf_text(&told), "");

    buf_release(&told);
    made_up_free(actual.made_up);
    snapshots_release(&actual);
    snapshots_release(&recorded);
    event_stream_release(&stream);
    fixture_release(&agent);
    fixture_release(&traffic);
    free(folder);
}

TEST(a_run_of_each_format_passes_its_own_traffic_and_no_less)
{
    for (int format = 1; format <= SNAPSHOTS_FORMAT; format++) {
        check(format, true, "");
        check(format, false, "- method message/send");
    }
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
