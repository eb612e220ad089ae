/*
 * SSE, as the gateway reads it. The result is the same however the bytes are split, even at the
 * size limit. Any text that is written reads back as one event.
 */
#include "src/proto/sse.h"

#include "src/base/fuzz/testkit.h"

#define MAX_EVENT_BYTES 1024 /* within a fuzzer's reach */

static void note(struct buf *log, const struct sse_event *event)
{
    fuzz_require(event->data.size <= MAX_EVENT_BYTES);
    fuzz_require(!span_contains(event->data, "\r") && !span_contains(event->name, "\n"));
    fuzz_note(log, event->name);
    fuzz_note(log, event->data);
}

static bool read_events(struct fuzz_stream *stream, struct buf *log)
{
    struct sse_reader *reader = sse_reader_new(MAX_EVENT_BYTES);
    struct sse_event event;
    enum sse_result result = SSE_NEEDS_MORE;
    for (struct span piece; result != SSE_TOO_LARGE && fuzz_stream_next(stream, &piece);) {
        while ((result = sse_reader_next(reader, &piece, &event)) == SSE_EVENT)
            note(log, &event);
        fuzz_require(result == SSE_TOO_LARGE || !piece.size);
    }
    if (result == SSE_TOO_LARGE)
        buf_add_text(log, "too large");
    else if (sse_reader_finish(reader, &event))
        note(log, &event);
    sse_reader_free(reader);
    return result != SSE_TOO_LARGE && log->size;
}

/* No text can end the event that it is written in, or start another. */
static void write_and_read_back(struct span text)
{
    json_t *sent = jsonx_string(text);
    struct buf stream = {0};
    sse_write(&stream, "text", sent);
    struct sse_reader *reader = sse_reader_new(stream.size);
    struct span rest = buf_span(&stream);
    struct sse_event event;
    fuzz_require(sse_reader_next(reader, &rest, &event) == SSE_EVENT && !rest.size);
    struct error error;
    json_t *received = jsonx_parse(event.data, &error);
    fuzz_require(span_is(event.name, "text") && json_equal(sent, received));
    json_decref(received);
    sse_reader_free(reader);
    buf_release(&stream);
    json_decref(sent);
}

static bool run(struct span input)
{
    write_and_read_back(input);
    return fuzz_any_split(read_events, input);
}

const struct fuzz_target fuzz_target = {
    .run = run,
    .files = FUZZ_LIST("scenarios/replay/*.sse", "scenarios/providers/*.yaml#*/raw"),
    .samples = FUZZ_LIST("\xEF\xBB\xBF"
                         "data: a\r\ndata\r\n\r\n: b\revent: c\rdata:d\r\r"),
    .words = FUZZ_LIST("data:", "event:", "\n", "\r", "\r\n", "\n\n", "\xEF\xBB\xBF"),
};
