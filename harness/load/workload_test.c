#include "harness/load/workload.h"

#include "src/base/testkit.h"

#define TASK(input, echo, state)                                                                   \
    "event: task.started\ndata: {\"input\":{\"input\":\"" input "\"}}\n\n"                         \
    "event: task.artifact\ndata: {\"content\":\"<x>\\necho: " echo "\\n</x>\"}\n\n"                \
    "event: task.finished\ndata: {\"state\":\"" state "\"}\n\n"
#define GOOD_TASK TASK("p1", "p1", "completed")

/* Judges a stream for the tag "p1" whose deltas carry `tag`, and lack number `lost`. */
static bool is_whole(const char *tasks, const char *tag, int lost, const char *ending)
{
    struct buf text = {0};
    buf_printf(&text, "event: session\ndata: {}\n\n%s", tasks);
    for (int i = 1; i <= WORKLOAD_DELTAS; i++) {
        if (i != lost)
            buf_printf(&text, "event: text.delta\ndata: {\"delta\":\"%s/%d \"}\n\n", tag, i);
    }
    buf_printf(&text, "event: %s\ndata: {}\n\nevent: done\ndata: {}\n\n", ending);
    struct event_stream stream = {0};
    struct error error;
    assert_true(plan_stream_feed(&stream, buf_span(&text), &error));
    bool whole = workload_is_whole("p1", &stream, &error);
    event_stream_release(&stream);
    buf_release(&text);
    return whole;
}

TEST(a_plan_is_whole_only_with_its_own_task_every_delta_and_a_final)
{
    assert_true(is_whole(GOOD_TASK, "p1", 0, "final"));
    assert_false(is_whole(GOOD_TASK, "p1", 0, "error"));
    assert_false(is_whole(GOOD_TASK, "p1", WORKLOAD_DELTAS, "final"));
    assert_false(is_whole(GOOD_TASK, "p2", 0, "final"));
    assert_false(is_whole("", "p1", 0, "final"));
    assert_false(is_whole(GOOD_TASK GOOD_TASK, "p1", 0, "final"));
    assert_false(is_whole(TASK("p2", "p1", "completed"), "p1", 0, "final"));
    assert_false(is_whole(TASK("p1", "p12", "completed"), "p1", 0, "final"));
    assert_false(is_whole(TASK("p1", "p1", "failed"), "p1", 0, "final"));
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
