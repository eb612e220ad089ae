/*
 * SSE and the /plan stream, as the harness reads them. The result is the same however the bytes are
 * split, errors and their places included. Events are UTF-8.
 */
#include "harness/traffic/sse_strict.h"

#include "harness/target/plan/plan_stream.h"
#include "src/base/fuzz/testkit.h"
#include "src/base/utf8.h"

static void note_end(struct buf *log, bool ok, const struct error *error)
{
    if (!ok)
        buf_printf(log, "%d:%d: %s", error->line, error->column, error->message);
}

static bool read_events(struct fuzz_stream *stream, struct buf *log)
{
    struct sse_strict reader = {0};
    struct sse_strict_event event;
    struct error error;
    struct span input = stream->rest;
    bool ok = true;
    for (struct span piece; ok && fuzz_stream_next(stream, &piece);) {
        enum sse_strict_result result;
        while ((result = sse_strict_next(&reader, &piece, &event, &error)) == SSE_STRICT_EVENT) {
            fuzz_require(utf8_is_valid(event.name) && utf8_is_valid(event.data));
            fuzz_note(log, event.name);
            fuzz_note(log, event.data);
        }
        ok = result == SSE_STRICT_MORE;
    }
    ok = ok && sse_strict_end(&reader, &error);
    if (!ok)
        fuzz_require_error(&error, input);
    note_end(log, ok, &error);
    sse_strict_release(&reader);
    return ok;
}

static bool read_plan(struct fuzz_stream *stream, struct buf *log)
{
    struct event_stream plan = {0};
    struct error error;
    bool ok = true;
    for (struct span piece; ok && fuzz_stream_next(stream, &piece);)
        ok = plan_stream_feed(&plan, piece, &error);
    ok = ok && plan_stream_end(&plan, &error);
    note_end(log, ok, &error);
    if (ok) {
        fuzz_require(plan.count >= 3);
        fuzz_require(span_is(span_of(plan.events[0].name), "session"));
        fuzz_require(span_is(span_of(plan.events[plan.count - 1].name), "done"));
        json_t *answer = plan_stream_answer(&plan);
        jsonx_write(log, answer);
        json_decref(answer);
    }
    event_stream_release(&plan);
    return ok;
}

static bool run(struct span input)
{
    bool is_sse = fuzz_any_split(read_events, input);
    bool is_plan = fuzz_any_split(read_plan, input);
    fuzz_require(is_sse || !is_plan);
    return is_plan;
}

const struct fuzz_target fuzz_target = {
    .run = run,
    .files = FUZZ_LIST("scenarios/replay/*.sse"),
    .samples = FUZZ_LIST("event: session\r\ndata: {}\r\n\r\n: a\revent: error\rdata: {}\r\r"
                         "event: done\ndata: {}\n\n"),
    .words = FUZZ_LIST("data:", "event:", "id:", "retry:", "\n", "\r", "\r\n", "\xEF\xBB\xBF"),
};
