#include "harness/target/plan/tasks.h"

#include "harness/target/plan/plan_stream.h"
#include "src/base/testkit.h"

#define FRAME(name, id, more) "event: task." name "\ndata: {\"task_id\":\"" id "\"" more "}\n\n"
#define STARTED(id) FRAME("started", id, "")
#define ARTIFACT(id) FRAME("artifact", id, ",\"content\":\"of " id "\"")
#define FINISHED(id) FRAME("finished", id, ",\"state\":\"completed\"")

static json_t *read_calls(const char *frames, struct error *error)
{
    struct event_stream stream = {0};
    assert_true(plan_stream_feed(&stream, span_of("event: session\ndata: {}\n\n"), error));
    assert_true(plan_stream_feed(&stream, span_of(frames), error));
    json_t *calls = tasks_of(&stream, error);
    event_stream_release(&stream);
    return calls;
}

TEST(frames_are_joined_by_their_task_id)
{
    struct error error;
    json_t *calls =
        read_calls(STARTED("a") STARTED("b") ARTIFACT("b") FINISHED("b") FINISHED("a"), &error);
    assert_json(calls, "[{'task_id': 'a', 'state': 'completed'},"
                       " {'task_id': 'b', 'content': 'of b', 'state': 'completed'}]");
    json_decref(calls);
}

TEST(frames_that_make_no_whole_call_are_refused)
{
    static const char *const cases[][2] = {
        {STARTED(""), "event 2 (task.started): it has no task_id"},
        {STARTED("a") FINISHED("b"), "event 3 (task.finished): no task.started before it"},
        {STARTED("a") FINISHED("a") STARTED("a"), "already had a task.finished"},
        {STARTED("a") FINISHED("a") ARTIFACT("a"), "already had a task.finished"},
        {STARTED("a") ARTIFACT("a") ARTIFACT("a"), "already had a task.artifact"},
        {STARTED("a") FINISHED("a") STARTED("b") ARTIFACT("b"), "call 2 has no task.finished"},
        {STARTED("a") FRAME("finished", "a", ",\"agent_did\":null"), "its agent_did is not"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct error error;
        assert_null(read_calls(cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
