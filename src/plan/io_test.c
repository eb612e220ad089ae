#include "src/plan/io_testkit.h"

static const struct plan_call get = {.method = "GET", .url = "http://agent.test/"};

static void note_end(void *log, const struct io_reply *reply)
{
    buf_printf(log, "%d %.*s;", reply->status, SPAN_ARGS(reply->body));
}

static void note_time(void *log)
{
    buf_add_text(log, "time;");
}

TEST(a_reply_is_gathered_and_heard_once)
{
    struct fake *fake = fake_new();
    struct buf log = {0};
    io_call(fake_io(fake), &get, (struct io_handler){NULL, note_end, &log});
    struct fake_call *call = fake_next_call(fake);
    fake_head(fake, call, 200, NULL);
    fake_bytes(fake, call, "a");
    fake_bytes(fake, call, "b");
    fake_end(fake, call, PLAN_CALL_COMPLETE);
    fake_end(fake, call, PLAN_CALL_COMPLETE);
    assert_string_equal(buf_text(&log), "200 ab;");
    buf_release(&log);
    fake_free(fake);
}

TEST(a_late_answer_is_dropped)
{
    struct fake *fake = fake_new();
    struct io *io = fake_io(fake);
    struct buf log = {0};
    uint64_t timer = io_set_timer(io, 5, note_time, &log);
    io_set_timer(io, 9, note_time, &log);
    io_cancel(io, io_call(io, &get, (struct io_handler){NULL, note_end, &log}));
    io_cancel(io, timer);
    struct fake_call *call = fake_next_call(fake);
    assert_true(call->cancelled);
    fake_reply(fake, call, 200, "late");
    fake_feed(fake, (struct plan_input){.kind = PLAN_INPUT_TIMER, .id = timer});
    assert_string_equal(buf_text(&log), "");
    fake_advance(fake, 9);
    assert_string_equal(buf_text(&log), "time;");
    buf_release(&log);
    fake_free(fake);
}

TEST(finishing_cancels_all_but_a_detached_call)
{
    struct fake *fake = fake_new();
    struct io *io = fake_io(fake);
    io_call(io, &get, (struct io_handler){NULL, note_end, NULL});
    io_call_detached(io, &get);
    io_set_timer(io, 5, note_time, NULL);
    io_finish(io);
    assert_true(fake_finished(fake));
    assert_true(fake_next_call(fake)->cancelled);
    struct fake_call *detached = fake_next_call(fake);
    assert_true(detached->sent.detached && !detached->cancelled);
    assert_int_equal(fake_timers(fake), 0);
    fake_free(fake);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
